// Restrictions that are written in another host's keys, which the reading's host ignores.
import { parseWords } from '../../grammar/list.js';
import { mayUse } from '../authority/may-use.js';
import { toolOf } from '../authority/tool-lists.js';
import { inWords } from '../core/diagnostics/wording.js';
import type { Node, Pair } from '../core/header/tree.js';
import { restricts } from '../core/near-miss/misspelled.js';
import { keyMeant } from '../core/near-miss/spelling.js';
import { scalarsOf } from '../core/near-miss/tool-lists.js';
import { capabilitiesOf } from '../hosts/capabilities.js';
import type { Match } from '../hosts/fact.js';
import { HOSTS } from '../hosts/hosts.js';
import { type Reading, titleOf } from '../hosts/reader.js';

/** The tools by which an agent can change files. */
const WRITING = ['Write', 'Bash'];

/** The tools that each key takes away in the host that reads it. */
const DENIALS = new Map<string, (value: Node) => string[]>([
  ['disallowedTools', namesIn],
  ['disallowed-tools', namesIn],
  ['permissionMode', (value) => (namesIn(value).includes('plan') ? WRITING : [])],
  ['readonly', (value) => (isSetTo(true, value) ? ['Write'] : [])],
  [
    'permission',
    (value) =>
      value.kind === 'map'
        ? value.pairs.filter((rule) => namesIn(rule.value).includes('deny')).map(({ key }) => key)
        : [],
  ],
]);

/** These keys are left over when an agent is copied from Claude Code, so they get a warning even if nothing is lost. */
const OFTEN_COPIED = /^(disallowed|permissionMode)/;

const INVOCATION = new Map<
  string,
  { remedy: 'modelInvocation' | 'userInvocation'; when: boolean; who: string }
>([
  ['disable-model-invocation', { remedy: 'modelInvocation', when: true, who: 'The model' }],
  ['user-invocable', { remedy: 'userInvocation', when: false, who: 'The user' }],
]);

export function foreignRestriction(
  { key: written, keyAt: at, value }: Pair,
  reading: Reading,
): Match | undefined {
  const { fields, role } = reading;
  const key = written.replaceAll('_', '-');
  const [invocation, denials] = [INVOCATION.get(key), DENIALS.get(key)];
  const remedy = role.reader.ignores?.[invocation?.remedy ?? 'tools'];
  if (
    !remedy ||
    !(invocation || denials) ||
    keyMeant(written, fields) !== undefined ||
    remedy.isApplied?.(reading)
  )
    return undefined;
  const { isFix, program: host = titleOf(reading) } = remedy;
  const loss: Match = {
    at,
    remedy: remedy.hint,
    effect: isFix ? 'loses-restriction' : 'may-lose-restriction',
  };

  if (invocation) {
    if (!isSetTo(invocation.when, value)) return undefined;
    const outcomes = [{ host, happens: `"${key}" is ignored` }];
    return isFix
      ? { ...loss, message: `${host} ignores "${key}", so there the model can invoke this skill.` }
      : { ...loss, message: `${invocation.who} can still invoke this skill.`, outcomes };
  }
  const denied = denials?.(value) ?? [];
  if (!capabilitiesOf(reading).some(({ kind }) => kind === 'tool' || kind === 'rules')) {
    const outcomes = [{ host, happens: `"${key}" is ignored` }];
    return denied.length > 0 ? { ...loss, message: 'These tools stay available.', outcomes } : undefined;
  }
  const usable = canUse(denied, reading);
  if (usable.length > 0) {
    const named = HOSTS.flatMap(({ tools }) => [...(tools?.shell ?? []), ...(tools?.edit ?? [])]).filter(
      (tool) => usable.includes(tool),
    );
    const tools = named.length > 0 ? inWords([...new Set(named)]) : 'the tools that this takes away';
    const message = `${host} ignores "${key}", so there this agent can use ${tools}.`;
    if (!remedy.barsOnly || usable.some((tool) => kindsOf(tool).length > 0)) return { ...loss, message };
    const hint = `${host} cannot take these away. If that matters, keep the agent out of the folders that it reads.`;
    return { ...loss, message, remedy: hint, effect: 'may-lose-restriction' };
  }
  return OFTEN_COPIED.test(key)
    ? {
        at,
        message: `${host} ignores "${key}", which is another host's key.`,
        remedy: 'Remove it, unless that host reads this file too.',
      }
    : undefined;
}

/** Those of another host's tools that the agent can use here, under whatever name this host has for them. */
function canUse(tools: readonly string[], reading: Reading): string[] {
  const own = reading.role.host?.tools;
  return tools.slice(0, 100).filter((tool) => {
    const names = kindsOf(tool).flatMap((kind) => own?.[kind] ?? []);
    return [tool, ...names].some((name) => mayUse(capabilitiesOf(reading), name));
  });
}

/** Whether some host runs commands or writes files with a tool of this name. */
function kindsOf(tool: string): ('shell' | 'edit')[] {
  const isIt = (name: string): boolean => name.toLowerCase() === tool.toLowerCase();
  return (['shell', 'edit'] as const).filter((kind) => HOSTS.some((host) => host.tools?.[kind].some(isIt)));
}

function namesIn(value: Node): string[] {
  return scalarsOf(value).flatMap(({ text, value: typed }) =>
    typed === null ? [] : (parseWords(text) ?? []).filter(Boolean).map(toolOf),
  );
}

function isSetTo(restrictsWhen: boolean, value: Node): boolean {
  return restricts({ authority: { kind: 'switch', restrictsWhen } }, value);
}
