// Restrictions in settings that stand where Claude Code does not look for them.
import { INTERNAL } from '../../core/decoders/core.js';
import type { Field, FieldTable } from '../../core/decoders/struct.js';
import { childOf, type Node } from '../../core/header/tree.js';
import { restricts } from '../../core/near-miss/misspelled.js';
import type { Check } from '../reader.js';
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

/** Whether the value, or any key of it if it is a section, would take something away. */
function wouldRestrict(field: Field, value: Node): boolean {
  if (field.meaning.holds !== 'section') return restricts(field.meaning, value);
  return [...fieldsIn(field)].some(([key, inner]) => {
    const child = childOf(value, key);
    return child !== undefined && wouldRestrict(inner, child);
  });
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
  return sections.flatMap(({ node, fields }) =>
    node.pairs.flatMap(({ key, keyAt, value }) => {
      if (fields.has(key)) return [];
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
    }),
  );
};

function howToPlace(path: string, key: string): string {
  const keys = path.split('.');
  if (key.includes('.'))
    return `Nest the keys, as in ${keys.reduceRight((inner, each) => `{ "${each}": ${inner} }`, '…')}.`;
  const parents = keys.slice(0, -1).reverse();
  return parents.length === 0 ? 'Move it to the top level.' : `Move it under "${parents.join('" in "')}".`;
}
