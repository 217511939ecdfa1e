// A rule file is prose whose header names the files that it applies to. A host says nothing when it cannot read that
// scope: it then sends the rule always, or never.

import { defineProfile } from '../core/decoders/profile.js';
import type { Span } from '../core/diagnostics/fault.js';
import { scalarsOf } from '../core/near-miss/tool-lists.js';
import type { Check, ExampleFiles } from './fact.js';
import type { Root } from './host.js';
import { atFile } from './places.js';
import { nodeAt, type Reader, type Reading } from './reader.js';

const ALWAYS = { code: 'ignored-field', happens: 'the rule applies to every file' } as const;
const NEVER = { code: 'not-loaded', happens: 'the rule is never sent' } as const;

/** Rule files apply side by side, so their names cannot clash. */
export function ruleFiles(path: string, holds: RegExp, reader: Reader): Root {
  return { path, kind: 'instructions', reader, holds, nameOf: ({ below }) => below };
}

const NOT_READ: Reader = { profile: defineProfile({ name: 'rule-file', fields: {} }), format: 'text' };

/** For the files in a folder of rules that the host passes over. `wrong` matches the end of such a name. */
export function wrongEndings(path: string, wrong: RegExp, ending: string): Root {
  const message = `This rule is never sent, because its name does not end in ${ending}.`;
  return {
    ...ruleFiles(path, new RegExp(`^(?!(.*/)?readme\\.md$).*(${wrong.source})`, 's'), NOT_READ),
    skips: [{ when: /^/, message, hint: 'Rename it, unless it is no rule.' }],
  };
}

interface Entry {
  readonly key: string;
  readonly at: Span;
  /** The rest of the key's own line. */
  readonly line: string;
  /** The indented lines and list items below it. */
  readonly below: string;
}

/** The first top-level entry with one of these keys. It goes by lines, since the header may not parse. */
function entryOf({ source: { text, header } }: Reading, keys: readonly string[]): Entry | undefined {
  const pattern = new RegExp(`^(${keys.join('|')}):(.*)((?:\\r?\\n[ \\t-].*)*)`, 'm');
  const found = header && pattern.exec(text.slice(header.start, header.end));
  if (!header || !found) return undefined;
  const [, key = '', line = '', below = ''] = found;
  const start = header.start + found.index;
  return { key, at: { start, end: start + key.length }, line: line.trim(), below };
}

/** What the hosts and their users call the scope. */
const SCOPE_KEYS = ['paths', 'path', 'globs', 'glob', 'applyTo', 'appliesTo'];

/** `keys` are those that the host reads, with the one to recommend first. */
export function foreignScope(keys: readonly [string, ...string[]]): Check {
  return {
    ...ALWAYS,
    effect: 'may-lose-file',
    when: atFile((reading) => {
      const entry = entryOf(reading, keys) ? undefined : entryOf(reading, SCOPE_KEYS);
      // A scope that is empty or takes every file loses nothing, and nor does one that is meant to be overridden.
      const limits = entry && /[^\s"'[\]*/,-]/.test(entry.line + entry.below);
      const isAlways = entryOf(reading, ['alwaysApply'])?.line === 'true';
      return limits && !isAlways && { at: entry.at, message: `"${entry.key}" is ignored.` };
    }),
    message: "Another host's key for the scope is ignored.",
    remedy: `Write "${keys[0]}".`,
  };
}

/** What a host makes of the scope in a header that is not valid YAML. */
export type Fate = 'as-meant' | 'always' | 'never';

export function brokenScope(
  keys: readonly string[],
  fateOf: (scope: Entry, reading: Reading) => Fate,
): Check {
  return {
    ...ALWAYS,
    effect: 'may-lose-file',
    when: atFile((reading) => {
      const { fault, brokenEntries = [] } = reading.source;
      const scope = entryOf(reading, keys);
      const fate = fault && scope ? fateOf(scope, reading) : 'as-meant';
      return fate !== 'as-meant' && { at: fault?.at ?? brokenEntries[0], ...(fate === 'never' && NEVER) };
    }),
    message: 'The header is not valid YAML, and that costs the rule its scope.',
    remedy:
      'Put each glob in quotes, and any other value that has a colon or a quote. Write several globs as a list.',
  };
}

/** Two globs with a blank, a semicolon or a bar between them. */
const JOINED_GLOBS = /\*[^\s;|(]{0,80}[ ;|] ?[^\s;|)]{0,80}\*/;

/** `idle` matches another glob that the host finds no file for. */
export function idleGlob(keys: readonly string[], idle: RegExp, remedy: string): Check {
  return {
    code: 'ineffective-rule',
    effect: 'may-lose-file',
    happens: 'the rule is not sent for these files',
    when: (reading) =>
      keys.flatMap((field) => {
        const node = nodeAt(reading, field);
        return (node ? scalarsOf(node) : [])
          .filter(({ text }) =>
            text.split(',').some((glob) => idle.test(glob.trim()) || JOINED_GLOBS.test(glob)),
          )
          .map((at) => ({ at, field }));
      }),
    message: 'A glob here matches no file.',
    remedy,
  };
}

/** For the examples. The trials look for this body in what the host sends. */
export function ruleFile(path: string, header: string): ExampleFiles {
  return { [path]: `---\n${header}\n---\nKeep to this rule.\n` };
}
