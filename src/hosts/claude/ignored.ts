// The keys that Claude Code disregards in some places.
import { lineageOf } from '../../core/decoders/profile.js';
import type { Remark } from '../../core/diagnostics/fault.js';
import type { Analysis, Inspection } from '../host.js';
import { claudePluginAgent } from './profiles.js';

interface Ignored {
  readonly keys: readonly string[];
  readonly when: (analysis: Analysis) => boolean;
  readonly expected: string;
  readonly hint: string;
}

export const IGNORED_IN_PLUGINS: readonly string[] = ['hooks', 'mcpServers', 'permissionMode'];

export function isPluginAgent({ role }: Analysis): boolean {
  return lineageOf(role.profile).includes(claudePluginAgent);
}

export const ignoredInAgent = finding([
  {
    keys: IGNORED_IN_PLUGINS,
    when: isPluginAgent,
    expected: "no such key in a plugin's agent",
    hint: 'The host runs the agent without it. The key counts only for an agent in .claude/agents.',
  },
  {
    keys: ['mcpServers'],
    when: ({ values }) =>
      !Array.isArray(values.mcpServers) && Object.keys(values.mcpServers ?? {}).length > 0,
    expected: 'a list of servers',
    hint: 'From a map the host starts no server. Put a dash before each name.',
  },
]);

export const ignoredInSkill = finding([
  {
    keys: ['agent', 'background'],
    when: ({ values, failedKeys }) => values.context !== 'fork' && !failedKeys.includes('context'),
    expected: '"context: fork" beside this key',
    hint: 'Without a fork the host disregards it, and runs the body in the main conversation.',
  },
  {
    keys: ['disallowedTools'],
    when: ({ values }) => values['disallowed-tools'] !== undefined,
    expected: 'one deny-list',
    hint: 'The host reads only "disallowed-tools", so this list denies nothing. Move its items there.',
  },
  {
    keys: ['paths'],
    when: ({ role }) => role.kind === 'command',
    expected: 'no such key in a command',
    hint: 'The host offers a command whatever files are in use. Make it a skill.',
  },
  {
    keys: ['name'],
    when: (analysis) => analysis.role.kind === 'command' && !isNamedAsFile(analysis),
    expected: "the name of the command's file",
    hint: 'The host names a command after its file, so this name invokes nothing. Rename the file, or remove the key.',
  },
]);

/** A prefix, as in `git:status`, may be right, since a folder or a plugin gives one. */
function isNamedAsFile({ role: { path = '', naming }, values }: Analysis): boolean {
  const lastPart = (name: string): string | undefined => name.normalize().split(/[:/]/).at(-1);
  return (
    lastPart(String(values.name)) === lastPart(naming?.of(undefined) ?? path.replace(/(\/SKILL)?\.md$/i, ''))
  );
}

/** A key gets the first row that applies. */
function finding(table: readonly Ignored[]): Inspection {
  const all = new Set(table.flatMap(({ keys }) => keys));
  return (analysis) =>
    analysis.document.root.pairs
      .filter(({ key }) => all.has(key) && Object.hasOwn(analysis.values, key))
      .flatMap(({ key, keyAt }): Remark[] => {
        const row = table.find(({ keys, when }) => keys.includes(key) && when(analysis));
        return row ? [{ at: keyAt, field: key, expected: row.expected, hint: row.hint }] : [];
      });
}
