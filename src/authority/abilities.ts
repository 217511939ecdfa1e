// What one definition may do.
import type { Meaning, ToolTable } from '../core/decoders/meaning.js';
import { fieldsOf, type Profile } from '../core/decoders/profile.js';
import { isIdleWildcard } from '../core/near-miss/tool-names.js';
import type { Metadata, Role } from '../hosts/host.js';
import { effectiveOf, readingsOf } from '../hosts/hosts.js';
import { matchesWildcards } from '../hosts/wildcards.js';
import type { Difference } from './change.js';
import { commandsOf, ignoredKeys } from './compare.js';
import { isRules, spellRule } from './last-match.js';
import { identityOf, toolOf, withReach } from './lists.js';
import { isStrings, valueAt } from './values.js';

/** The keys that are not descriptive, as they decoded. */
export function authorityOf(profile: Profile<unknown>, metadata: Metadata): Metadata {
  const fields = fieldsOf(profile);
  return Object.fromEntries(
    Object.entries(metadata).filter(([key]) => fields.get(key)?.meaning.authority?.kind !== 'descriptive'),
  );
}

/** All that the host ends up with, as differences from no definition at all. */
export function abilitiesOf(profile: Profile<unknown>, metadata: Metadata, body: string): Difference[] {
  const record = effectiveOf(profile, metadata);
  const ignored = ignoredKeys(profile, metadata);
  const abilities = [...fieldsOf(profile)].flatMap(([field, { meaning }]): Difference[] => {
    const isSaid = field !== 'name' && meaning.authority?.kind !== 'descriptive' && !ignored.includes(field);
    const ability = isSaid && abilityOf(meaning, valueAt(record, field));
    return ability ? [{ field, how: '', ...ability }] : [];
  });
  const commands = [...new Set(commandsOf(profile, body))];
  return commands.length === 0
    ? abilities
    : [...abilities, { effect: 'widens', how: 'commands in the body:', added: commands }];
}

function abilityOf(
  { authority, tools }: Meaning,
  value: unknown,
): (Omit<Difference, 'how'> & { readonly how?: string }) | undefined {
  const kind = authority?.kind;
  if (value === undefined)
    return kind === 'allow-list' && tools ? { effect: 'widens', how: 'every tool' } : undefined;
  if ((kind === 'grant' || kind === 'allow-list') && isStrings(value) && value.length > 0) {
    return { effect: 'widens', added: value };
  }
  if (kind !== 'last-match' || !isRules(value)) return { effect: 'changes', after: value };
  return value.length > 0
    ? { effect: 'widens', added: value.map(spellRule) }
    : { effect: 'widens', how: "all that the host's defaults allow" };
}

/** Whether the definition pre-approves the tool, or can use it. In doubt it can, so the case of `tool` does not count. */
export function mayUse({ profile, kind }: Role, metadata: Metadata, tool: string): boolean {
  const record = effectiveOf(profile, metadata);
  const own = readingsOf(profile).find((reading) => reading.mayUse)?.mayUse;
  if (own) return own(metadata, tool);

  let isOffered = kind === 'agent';
  for (const [key, { meaning }] of fieldsOf(profile)) {
    const { authority, tools } = meaning;
    // An allow-list of a built-in profile that has no table is one of something else, such as agents.
    if (!tools && readingsOf(profile).some((reading) => fieldsOf(reading.profile).has(key))) continue;
    const value = valueAt(record, key);
    const items = isStrings(value) ? value.filter((item) => !isIdle(toolOf(item), tools)) : undefined;
    const wanted = toolOf(plainly(tool, tools));
    const names = items
      ?.flatMap((item) => withReach(item, tools))
      .some((item) => overlaps(toolOf(plainly(item, tools)), wanted));

    if (authority?.kind === 'deny-list' && items?.some((item) => denies(item, tool, tools))) return false;
    if (authority?.kind === 'allow-list') isOffered = names ?? true;
    if (authority?.kind === 'grant') {
      const when = authority.barsOthersWhen;
      const isUnbarred = when !== undefined && valueAt(record, when.key) === when.is && !items?.length;
      isOffered ||= isUnbarred || (names ?? value !== undefined);
    }
  }
  return isOffered;
}

function plainly(item: string, tools: ToolTable | undefined): string {
  return identityOf(item, tools).toLowerCase();
}

/** The table shows that this name stands for no tool. */
function isIdle(name: string, tools: ToolTable | undefined): boolean {
  return tools !== undefined && (isIdleWildcard(name, tools) || spelledIn(tools, name) !== name);
}

function spelledIn({ names, aliases }: ToolTable, name: string): string {
  const known = [...(names ?? []), ...(aliases?.keys() ?? [])];
  return known.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name;
}

/** A denial reaches past its own name only where the table says so, and there letter case counts. */
function denies(item: string, tool: string, tools: ToolTable | undefined): boolean {
  if (item === '*' || plainly(item, tools) === plainly(tool, tools)) return true;
  if (!tools?.wildcards || item !== toolOf(item)) return false;
  const name = identityOf(spelledIn(tools, toolOf(tool)), tools);
  return (
    matchesWildcards(item, name) || (tools.serverTool?.test(item) === true && name.startsWith(`${item}__`))
  );
}

/** A wildcard, a server or a set of tools stands for each tool in it. */
function overlaps(a: string, b: string): boolean {
  const holds = (wide: string, narrow: string): boolean =>
    wide.endsWith('*')
      ? narrow.startsWith(wide.slice(0, -1))
      : narrow.startsWith(`${wide}__`) || narrow.startsWith(`${wide}/`);
  return a === b || holds(a, b) || holds(b, a);
}
