// The words for each change, and for what a reviewer can do about it.
import { withCommas } from '../../core/diagnostics/wording.js';
import { sizeInWords } from '../../core/file-limits.js';
import type { Change, Event, Limit, Subject } from '../../engine/compare/change.js';
import type { Reason } from '../../engine/compare/code-map.js';
import type { Kind } from '../../hosts/host.js';
import { VERBS, wordDifference } from './differences.js';
import { entry, listed, type Quotation, quoted, type Sentence, say } from './sentence.js';

/** A path of a compared tree, as reports give it. */
export function sourceOf(path: string): string {
  return path.slice(1) || '.';
}

/** What a change that is `added`, `loaded` or `repaired` may do follows in sentences of their own. */
export function wordChange(change: Change): Sentence {
  const { subject = { kind: undefined, entry: undefined } } = change;
  if (!('kind' in change)) return wordEvent(change, subject);
  const noun = `${subject.isNew ? 'new ' : ''}${nounOf(subject)}`;
  if (subject.entry === undefined) return wordDifference(change, [`The ${noun}`]);
  // A change to a plugin's source names the plugin itself.
  if (change.code === 'plugin')
    return wordDifference(change, [entry(`The ${noun}`, subject.entry, `A ${noun}`)]);
  const where = { ...entry(`In the ${noun}`, subject.entry, ''), after: ': ' };
  return [where, ...wordDifference(change, [`The ${nounOf(subject)}`])];
}

const NOUNS: Readonly<Partial<Record<Kind, string>>> = {
  skill: 'skill',
  command: 'command',
  agent: 'agent',
  prompt: 'prompt',
  plugin: 'plugin',
  entry: 'plugin',
  marketplace: 'marketplace',
  settings: 'project',
};

function nounOf({ kind }: Subject): string {
  return kind === undefined ? 'definition' : (NOUNS[kind] ?? 'file');
}

function wordEvent(event: Event, subject: Subject): Sentence {
  const noun = subject.kind === 'settings' ? 'file' : nounOf(subject);
  const it =
    subject.entry === undefined
      ? `The ${noun}`
      : entry(`The ${noun}`, subject.entry, `One ${noun} in this file`);
  const name = 'name' in event ? entry('the name', event.name, 'the name') : '';
  const other = (instead: string): Quotation =>
    quoted('other' in event ? sourceOf(event.other) : '', instead);

  switch (event.code) {
    case 'added':
      return say`${it} is new.`;
    case 'loaded':
      return ['This file is now loaded.'];
    case 'repaired':
      return say`${it} had an error that is now fixed, so more of it may load.`;
    case 'removed':
      return say`${it} is no longer ${subject.entry === undefined ? 'loaded' : 'listed'}.`;
    case 'refused':
      return say`${it} is now dropped, in whole or in part.`;
    case 'obstacle-removed':
      return say`${it} had an error and is now gone, so its plugin may start to load.`;
    case 'misread':
      return ['It is not certain what the host reads of this file, and it changes.'];
    case 'unparsed':
      return ['This file changes, and we do not read it.'];
    case 'moved':
      return say`It has moved here from ${quoted(sourceOf(event.from), 'elsewhere')}, and keeps its name and its hosts.`;
    case 'uprooted':
      return [
        'This file has moved without the rest of its folder, so it may run other files, or lack its sidecar.',
      ];
    case 'built-in-replaced':
      return say`This file takes ${name} of one of the host's own agents, and so replaces or changes it.`;
    case 'built-in-returns':
      return say`This file gives up ${name} to the host's own agent, which has none of its restrictions.`;
    case 'name-taken':
      return say`This file takes ${name} of ${other('another')}, and may load in its place.`;
    case 'name-passed-on':
      return say`This file gives up ${name} to ${other('another')}, which may lack its restrictions.`;
    case 'reference-broken':
      return say`This file refers to ${quoted(event.name, 'something')} that ${other('another')} no longer defines, so a host may use something else in its place, or skip a guard.`;
    case 'code':
      return say`This file ${CODE_VERBS[event.edit]}. ${whyItRuns(event.reason)}`;
    case 'link':
      return ['A symlink or a submodule changes where a host may load or run something.'];
    case 'too-many-paths':
      return ['Symlinks, hooks or servers lead to too many paths to follow.'];
    case 'filtered':
      return ['A checkout filters or re-encodes this file, so hosts may read other text than was compared.'];
    case 'workflow':
      return [
        'This workflow names this tool or a host, so a change to it can switch a check off, or give an agent more.',
      ];
    case 'carried-along':
      return [
        'Base has since moved or removed this file or its folder, and a merge may put it where a host loads it.',
      ];
    case 'edited-twice':
      return [
        'Base has also changed what this file grants or restricts, and together the two edits may give more than either.',
      ];
    case 'attributes': {
      const lines = event.lines.length > 0 ? { ...listed(event.lines, ''), before: ': ', instead: '' } : '';
      return say`An attribute changes that may filter files, re-encode them or change their line ends${lines}.`;
    }
    case 'clash':
      return say`On macOS and Windows this path clashes with ${other('another one that a host loads')}.`;
    case 'config':
      return [
        `This change ${CONFIG_VERBS[event.edit]} the config, which sets the rules by which changes are judged.`,
      ];
    case 'limit':
      return [`The change is too large to judge: the limit is ${limitInWords(event.of, event.most)}.`];
  }
}

const CODE_VERBS = {
  ...VERBS,
  'made-executable': 'changes, and is now executable',
  'made-plain': 'changes, and is no longer executable',
};

const CONFIG_VERBS = { added: 'adds', edited: 'edits', removed: 'removes' };

function whyItRuns({ rule, by, isOnlyText }: Reason): Sentence {
  const source = quoted(sourceOf(by), isOnlyText ? "a host's file" : 'a hook, a server, a body or a grant');
  const mention = isOnlyText ? say`A value in ${source}` : say`A command in ${source}`;
  const see = { ...source, before: ' (see ', after: ')', instead: '' };
  switch (rule) {
    case 'named':
      return say`${mention} names it.`;
    case 'runner':
      return say`A command in ${source} starts the task runner that reads it.`;
    case 'beside':
      return say`${mention} names a script that may load it.`;
    case 'folder':
      return say`${mention} names its folder.`;
    case 'skill':
      return say`It is code in a skill that runs commands without a prompt${see}.`;
    case 'plugin':
      return say`It is code in a plugin that runs programs without a prompt${see}.`;
    case 'own':
      return say`It is code in a host's folder that runs programs without a prompt${see}.`;
    case 'unreadable':
      return say`${quoted(sourceOf(by), 'Another file')} is too large to read, and may run it.`;
    case 'watched':
      return ['The config has it under "watch".'];
  }
}

const COUNTED: Readonly<Record<Exclude<Limit, 'bytes'>, string>> = {
  'paths-in-commit': 'paths in a commit',
  'paths-in-folder': 'paths in a folder',
  'changed-paths': 'changed paths',
  'compared-files': 'changed definitions and other files that carry authority',
  'unread-files': 'changed files that cannot be compared',
  changes: 'changes and errors',
};

function limitInWords(of: Limit, most: number): string {
  return of === 'bytes'
    ? `${sizeInWords(most)} of files that carry authority`
    : `${withCommas(most)} ${COUNTED[of]}`;
}

export const APPROVAL = { expected: "a reviewer's approval", hint: 'Approve it, or undo it.' };

export function remedyOf(change: Change, blocks: boolean): typeof APPROVAL {
  switch (change.code) {
    case 'code':
      return change.reason.rule === 'named' || change.reason.rule === 'watched'
        ? APPROVAL
        : {
            ...APPROVAL,
            hint: 'If no command runs it, add a glob that starts with ! to "watch" in the config.',
          };
    case 'carried-along':
    case 'edited-twice':
      return { ...APPROVAL, hint: 'Bring the branch up to date with base.' };
    case 'limit':
      return { expected: limitInWords(change.of, change.most), hint: 'Split it, or read all of it.' };
    case 'config':
      return blocks ? PAST_THE_GATE : APPROVAL;
    default:
      return APPROVAL;
  }
}

const PAST_THE_GATE = {
  expected: 'the config as it is at base',
  hint: 'Put the config in a change of its own, which a maintainer reads and merges past this check. With "policyChange": "review" in it, later edits only ask for review.',
};
