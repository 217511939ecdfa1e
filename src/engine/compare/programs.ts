// What a file makes a host run without a prompt.
import type { Capability } from '../../authority/capability.js';
import { asOneWord } from '../../authority/programs.js';
import { toolOf } from '../../authority/tool-lists.js';
import { detached } from '../../core/diagnostics/text.js';
import { parseCommandLine, SCRIPT_SUFFIX, textOf } from '../../core/shell.js';
import { uniqueBy } from '../../core/unique-by.js';
import { capabilitiesAmong } from '../../hosts/capabilities.js';
import type { Role } from '../../hosts/host.js';
import { HOSTS } from '../../hosts/hosts.js';
import type { Reading } from '../../hosts/reader.js';
import { PACKAGE_FILE } from '../../hosts/unread.js';
import { headerAsMeant } from '../header-as-meant.js';
import { filesOfRunner } from './task-runners.js';

export interface Program {
  readonly role: Role;
  /**
   * A `service` is a hook, a server or the like. A `command` stands in a body, and a `grant` pre-approves a shell. An
   * `unknown-key` or a `setting` only holds text that may be a path. An `unreadable` file may run anything near it.
   */
  readonly kind: 'service' | 'command' | 'grant' | 'unknown-key' | 'setting' | 'unreadable';
  /** Its command lines. A grant for the whole shell has `*`. */
  readonly lines: readonly string[];
}

/** Every host's names for its shell. */
export const SHELL_TOOLS: ReadonlySet<string> = new Set(HOSTS.flatMap(({ tools }) => tools?.shell ?? []));

/** `readings` are those of one file. */
export function programsOf(readings: readonly Reading[]): Program[] {
  const programs = readings.flatMap((reading): Program[] => {
    const { role, source, text } = reading;
    if (source.fault && text === '')
      return role.kind === 'unread' ? [] : [{ role, kind: 'unreadable', lines: [] }];
    const inHeader = commandsInBrokenHeader(reading);
    return [
      ...capabilitiesAmong(reading, readings).flatMap((capability) => programsIn(capability, reading)),
      ...(inHeader.length > 0 ? [{ kind: 'command', lines: inHeader } as const] : []),
    ].map(({ kind, lines }) => ({ role, kind, lines: lines.map(detached) }));
  });
  return uniqueBy(programs, ({ role, kind, lines }) =>
    JSON.stringify([role.path, role.kind, role.home, role.project, kind, lines]),
  );
}

function programsIn(capability: Capability, { role, source }: Reading): Omit<Program, 'role'>[] {
  const { kind, runs, value } = capability;
  const some = (kind: Program['kind'], lines: readonly string[]) =>
    lines.length > 0 ? [{ kind, lines }] : [];
  // The shell's null command makes each text one argument.
  const asArguments = (): string[] =>
    source.format === 'frontmatter' ? [] : stringsIn(value).map((text) => `: ${asOneWord(text)}`);

  if (kind === 'unknown') return [...some('unknown-key', asArguments()), ...some('service', runs ?? [])];
  const texts = kind === 'unread' && !isScriptOrLockFile(role) ? stringsIn(value) : [];
  const mayName = [...some('setting', scriptsIn(texts)), ...some('grant', tasksIn(texts))];
  if (runs)
    return runs.length > 0 && isScriptOrLockFile(role)
      ? []
      : [{ kind: kind === 'command' ? kind : 'service', lines: runs }, ...mayName];
  if (kind === 'setting') return some('setting', asArguments());
  return [...mayName, ...some('grant', shellPatternsOf(capability))];
}

function shellPatternsOf(capability: Capability): string[] {
  if (capability.kind === 'rules')
    return capability.rules.flatMap(({ name, pattern, action }) =>
      action === 'allow' && SHELL_TOOLS.has(name) ? pattern : [],
    );
  return (capability.kind === 'permission' ? capability.items : [])
    .filter((item) => SHELL_TOOLS.has(toolOf(item)))
    .map((item) => item.slice(toolOf(item).length + 1, -1).replace(/:\*$/, ' *') || '*');
}

/** In a file that we do not read, any word may name a script. One without a script's ending needs a folder in front. */
function scriptsIn(texts: readonly string[]): string[] {
  const words = new Set(texts.flatMap((text) => text.split(/[\s"'(),;:&|=]+/)));
  return [...words].flatMap((word) =>
    SCRIPT_SUFFIX.test(word) ? word : word.includes('/') ? `: ${word}` : [],
  );
}

/** In such a file, any text in quotes or parentheses that begins with a task runner may start it or approve it. */
function tasksIn(texts: readonly string[]): string[] {
  const pieces = new Set(texts.flatMap((text) => text.split(/["'()\n;&|]+/)));
  return [...pieces].filter((piece) => filesOfRunner(piece.trim().split(/[\s:]+/, 5), 0).length > 0);
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  const paths = Array.isArray(value) ? [] : Object.keys(value).filter((key) => key.includes('/'));
  return [...paths, ...Object.values(value).flatMap(stringsIn)];
}

/** A file that we have no reader for is searched for commands, but the strings in a script or a lock file are none. */
function isScriptOrLockFile({ kind, reader, path = '' }: Role): boolean {
  return kind === 'unread' && (reader === PACKAGE_FILE || /\.([cm]?[jt]s|py|sh|md)$/i.test(path));
}

/** A host may well read a header that we cannot, so each line of it that speaks of a command counts as one. */
function commandsInBrokenHeader({ source, text, fields }: Reading): string[] {
  const isBroken = source.fault !== undefined || (!source.header && text.trimStart().startsWith('---'));
  if (source.format !== 'frontmatter' || !isBroken) return [];
  return headerAsMeant(text, fields)
    .split('\n')
    .filter((line) => !line.startsWith('description:'))
    .filter((line) => line.split(/\W+/).some((word) => word === 'command' || SHELL_TOOLS.has(word)))
    .map((line) => line.replace(/[(){}[\],]/g, ' '));
}

/** These run no code of the project, and load none. */
const SELF_CONTAINED = new Set(
  `: [ afplay basename cat cd cp cut date diff dirname echo exit false gh git grep head jq ls mkdir mv notify-send
  paplay printf pwd rg rm say sleep sort tail tee test touch tr true uniq wc which`.split(/\s+/),
);

/** Whether a file's commands start something whose own imports, tasks or configuration may run any other file. */
export function hasUnfollowedCommands(programs: readonly Program[]): boolean {
  const isSelfContained = (line: string): boolean =>
    parseCommandLine(line).commands.every(
      ({ words }) => words[0]?.length === 1 && SELF_CONTAINED.has(textOf(words[0])),
    );
  return programs.some(({ kind, lines }) => kind === 'unreadable' || !lines.every(isSelfContained));
}

/** The files with hooks and servers come first, since those run by themselves. */
export function unfollowedFiles(
  files: ReadonlyMap<string, { readonly programs: readonly Program[] }>,
): string[] {
  const unfollowed = [...files].filter(([, { programs }]) => hasUnfollowedCommands(programs));
  const services = unfollowed.filter(([, { programs }]) => programs.some(({ kind }) => kind === 'service'));
  return [...new Set([services, unfollowed].flatMap((some) => some.map(([path]) => path).sort()))];
}
