// Restrictions in settings that stand where Claude Code does not look for them.
import { INTERNAL } from '../../core/decoders/core.js';
import type { Field, FieldTable } from '../../core/decoders/struct.js';
import type { Pair } from '../../core/header/tree.js';
import { restricts, wouldRestrict } from '../../core/near-miss/misspelled.js';
import { type Check, type IgnoredKeys, nodeAt } from '../reader.js';
import { settingsProfile } from './settings-keys.js';

/** Keys that people expect to work here, but that are no settings at all. All but the last restrict. */
const FOREIGN_KEYS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    ['disallowedTools', 'disallowed-tools', 'deniedTools'].map((key) => [
      key,
      'List the tools under "deny" in "permissions".',
    ]),
  ),
  ignorePatterns: 'Write a rule such as Read(./secrets/**) under "deny" in "permissions".',
  mcpServers: 'Move the servers to .mcp.json.',
};

interface Setting {
  readonly path: string;
  readonly field: Field;
}

function fieldsByPath(fields: FieldTable, prefix = ''): [string, Field][] {
  return [...fields].flatMap(([key, field]): [string, Field][] => [
    [prefix + key, field],
    ...fieldsByPath(fieldsIn(field), `${prefix}${key}.`),
  ]);
}

function fieldsIn({ shape, meaning }: Field): FieldTable {
  return meaning.holds === 'section' && shape.kind === 'struct' ? shape.fields : new Map();
}

/** Each setting by every end of its dotted path, such as `deny` and `permissions.deny`. */
function settingsByName(): Map<string, Setting> {
  const entries = fieldsByPath(settingsProfile[INTERNAL].fields).flatMap(([path, field]) =>
    path
      .split('.')
      .map((_, start, keys): [string, Setting] => [keys.slice(start).join('.'), { path, field }]),
  );
  // Misplaced hooks have a rule of their own, and a bare `enabled` could mean anything.
  return new Map(entries.filter(([name]) => name !== 'hooks' && name !== 'enabled'));
}

export const misplacedKeys: Check = ({ sections }) => {
  const known = settingsByName();
  const isSection = ({ key }: Pair): boolean => known.get(key)?.field.meaning.holds === 'section';
  // One misplaced brace puts a whole section, such as `permissions`, inside the key before it.
  const sectionsIn = (pair: Pair): Pair[] =>
    !isSection(pair) && pair.value.kind === 'map' ? pair.value.pairs.filter(isSection) : [];
  const strays = sections.flatMap(({ node, fields }) => [
    ...node.pairs.filter(({ key }) => !fields.has(key)),
    ...node.pairs.flatMap(sectionsIn),
  ]);
  return strays.flatMap(({ key, keyAt, value }) => {
    const setting = known.get(key);
    const isForeign =
      Object.hasOwn(FOREIGN_KEYS, key) && restricts({ authority: { kind: 'deny-list' } }, value);
    const isLost = setting ? wouldRestrict(setting.field, value) : isForeign && key !== 'mcpServers';
    if (!isLost && !isForeign && key !== 'defaultMode') return [];
    return {
      code: 'ignored-field',
      at: keyAt,
      message: `Claude Code does not read "${key}" here, so it has no effect.`,
      hint: setting ? howToPlace(setting.path, key) : FOREIGN_KEYS[key],
      loses: isLost ? 'restriction' : undefined,
    };
  });
};

/** For a plugin's manifest and its settings, which look as if they took a project's restrictions. */
export const PROJECT_ONLY: readonly IgnoredKeys[] = ['permissions', 'sandbox'].map((key) => ({
  keys: [key],
  because: 'in a plugin',
  hint: 'Block the calls with a PreToolUse hook, or ask users to add this to their own settings.',
  losesRestriction: (reading) => {
    const [field, value] = [settingsProfile[INTERNAL].fields.get(key), nodeAt(reading, key)];
    return field !== undefined && value !== undefined && wouldRestrict(field, value);
  },
}));

function howToPlace(path: string, key: string): string {
  const keys = path.split('.');
  if (key.includes('.'))
    return `Nest the keys, as in ${keys.reduceRight((inner, each) => `{ "${each}": ${inner} }`, '…')}.`;
  const parents = keys.slice(0, -1).reverse();
  return parents.length === 0 ? 'Move it to the top level.' : `Move it under "${parents.join('" in "')}".`;
}
