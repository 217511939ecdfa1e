// Finds the keys of a settings file that look like restrictions, but that Claude Code does not read where they stand.
import { fieldsOf } from '../../../core/decoders/profile.js';
import type { Shape } from '../../../core/decoders/shape.js';
import type { Field, FieldTable } from '../../../core/decoders/struct.js';
import type { Node, Pair } from '../../../core/header/tree.js';
import { restricts, wouldRestrict } from '../../../core/near-miss/misspelled.js';
import { keyMeant } from '../../../core/near-miss/spelling.js';
import type { Match, When } from '../../fact.js';
import { guardIn } from '../../hooks/events.js';
import { versionedTitleOf } from '../../reader.js';
import { GUARD_EVENTS } from '../hooks.js';
import { settingsType } from '../settings.js';

/** The keys under which everything is about what may happen. */
export const RESTRICTING_KEYS = ['permissions', 'sandbox', 'autoMode'];

const AS_DENIALS = 'List the tools under "deny" in "permissions".';

/** Keys that people expect to work here, but that are no settings at all. All but the last restrict. */
const FOREIGN_KEYS: ReadonlyMap<string, string> = new Map([
  ['disallowedTools', AS_DENIALS],
  ['disallowed-tools', AS_DENIALS],
  ['deniedTools', AS_DENIALS],
  ['ignorePatterns', 'Write a rule such as Read(./secrets/**) under "deny" in "permissions".'],
  ['mcpServers', 'Move the servers to .mcp.json.'],
]);

interface Setting {
  readonly path: string;
  readonly field: Field;
}

function settingsIn(fields: FieldTable, prefix = ''): Setting[] {
  return [...fields].flatMap(([key, field]) => [
    { path: prefix + key, field },
    ...(field.meaning.holds === 'section' && field.shape.kind === 'struct'
      ? settingsIn(field.shape.fields, `${prefix}${key}.`)
      : []),
  ]);
}

let byName: ReadonlyMap<string, Setting> | undefined;

/** The setting whose dotted path ends in this name, such as `deny` or `permissions.deny`. The table's first counts. */
function settingNamed(name: string): Setting | undefined {
  byName ??= new Map(
    settingsIn(fieldsOf(settingsType.profile))
      .flatMap((setting) =>
        setting.path.split('.').map((_, start, keys) => [keys.slice(start).join('.'), setting] as const),
      )
      .reverse(),
  );
  // Misplaced hooks have a fact of their own, and a bare `enabled` could mean anything.
  return name === 'hooks' || name === 'enabled' ? undefined : byName.get(name);
}

export const misplacedKeys: When = ({ sections }) => {
  const isSection = ({ key }: Pair): boolean => settingNamed(key)?.field.meaning.holds === 'section';
  // One misplaced brace puts a whole section, such as `permissions`, inside the key before it.
  const sectionsIn = (pair: Pair): Pair[] =>
    !isSection(pair) && pair.value.kind === 'map' ? pair.value.pairs.filter(isSection) : [];
  return sections
    .flatMap(({ node, fields }) => [
      ...node.pairs.filter(({ key }) => !fields.has(key)),
      ...node.pairs.flatMap(sectionsIn),
    ])
    .flatMap((pair) => misplaced(pair) ?? []);
};

function misplaced({ key, keyAt, value }: Pair): Match | undefined {
  const setting = settingNamed(key);
  const isForeign = FOREIGN_KEYS.has(key) && restricts({ authority: { kind: 'deny-list' } }, value);
  const isLost = setting ? wouldRestrict(setting.field, value) : isForeign && key !== 'mcpServers';
  if (!isLost && !isForeign && key !== 'defaultMode') return undefined;
  return {
    at: keyAt,
    effect: isLost ? 'loses-restriction' : 'harmless',
    message: `Claude Code does not read "${key}" here, so it has no effect.`,
    remedy: setting ? howToPlace(setting.path, key) : FOREIGN_KEYS.get(key),
  };
}

function howToPlace(path: string, key: string): string {
  const keys = path.split('.');
  if (key.includes('.'))
    return `Nest the keys, as in ${keys.reduceRight((inner, each) => `{ "${each}": ${inner} }`, '…')}.`;
  const parents = keys.slice(0, -1).reverse();
  return parents.length === 0 ? 'Move it to the top level.' : `Move it under "${parents.join('" in "')}".`;
}

/** JSON has no comments, so people write them under such keys. */
const COMMENT_KEY = /^(_|\/\/|#|\$?comment|description$|notes?$)/i;

export const unknownRestrictions: When = (reading) => {
  const message = `${versionedTitleOf(reading)} has no such key here, so it has no effect.`;
  const sections = new Set(reading.sections.map(({ fields }) => fields));
  return reading.source.root.pairs
    .filter(({ key }) => RESTRICTING_KEYS.includes(key))
    .flatMap(({ key, value }) => unknownKeysIn(value, reading.fields.get(key)?.shape))
    .filter(({ pair }) => !COMMENT_KEY.test(pair.key))
    .flatMap(({ pair, fields }) => {
      const meant = keyMeant(pair.key, fields);
      const field = fields.get(meant ?? '');
      // In a section, other findings say more about a restriction that is misplaced or misspelled.
      const isReported =
        misplaced(pair) || guardIn(pair.value, GUARD_EVENTS) || (field && wouldRestrict(field, pair.value));
      if (sections.has(fields) && isReported) return [];
      const setting = settingNamed(pair.key);
      return {
        at: pair.keyAt,
        message,
        remedy: meant ? `Write "${meant}".` : setting && howToPlace(setting.path, pair.key),
      };
    });
};

function unknownKeysIn(node: Node, shape: Shape | undefined): { pair: Pair; fields: FieldTable }[] {
  if (shape?.kind === 'union') return shape.members.flatMap((member) => unknownKeysIn(node, member));
  if (shape?.kind === 'list' && node.kind === 'list')
    return node.items.flatMap((item) => unknownKeysIn(item, shape.item));
  // A closed map's own decoder reports its unknown keys.
  if (shape?.kind !== 'struct' || shape.closed || node.kind !== 'map') return [];
  const { fields } = shape;
  return node.pairs.flatMap((pair) =>
    fields.has(pair.key) ? unknownKeysIn(pair.value, fields.get(pair.key)?.shape) : { pair, fields },
  );
}
