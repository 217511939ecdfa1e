// Each generator puts exactly one fault of structure into a sound draft.
import fc from 'fast-check';
import { type Draft, index, soundDraftOf, withEntry } from './drafts.js';
import { type Entry, ignoredEntry, soundEntries } from './entries.js';
import { buried, either, type Injection, lines } from './inject.js';
import { ownedKeys } from './models/model.js';
import { forbiddenCharacter } from './text.js';
import { key, nesting, scalar } from './values.js';
import { mark, START } from './yaml/marks.js';
import type { Node } from './yaml/node.js';
import { style } from './yaml/style.js';

const verbatim = (...texts: string[]): fc.Arbitrary<Node> =>
  fc.constantFrom(...texts.map((verbatim) => ({ verbatim })));

const repeatedKey: Injection = (model) =>
  fc
    .tuple(soundDraftOf(model), fc.oneof(ignoredEntry(model), ...soundEntries(model)), index, scalar, style)
    .map(([draft, first, at, value, style]) => {
      const { key } = first;
      const field = ownedKeys(model).includes(key) ? key : undefined;
      const second: Entry = {
        key,
        written: [{ faulty: key }, value],
        style,
        faults: [{ code: 'duplicate-key', field }],
      };
      // A `model` on its own would be a second fault.
      const { entries } = withEntry(draft, { ...first, gives: undefined }, at);
      return { ...draft, entries: [...entries, second] };
    });

const repeatedInnerKey = buried(
  'duplicate-key',
  fc.tuple(key, scalar, scalar).map(([name, first, second]) => ({
    pairs: [
      [name, first],
      [{ faulty: name }, second],
    ],
  })),
);

const aliasOrMerge = either(
  buried('alias-or-merge-forbidden', verbatim(`${mark('*a')} `, `[&a b, ${mark('*a')} ]`)),
  buried(
    'alias-or-merge-forbidden',
    scalar.map((value) => ({ pairs: [[{ faulty: '<<' }, value]] })),
  ),
  lines('alias-or-merge-forbidden', fc.constantFrom(`${mark('<<')}: {tools: Bash}`, `${mark('"<<"')}: a`)),
);

const unsupportedFeature = either(
  buried(
    'unsupported-yaml',
    verbatim(...['&a', '!a', '!', '!!str', '!!binary'].map((token) => `${mark(token)} YQ==`)),
  ),
  buried('unsupported-yaml', verbatim(`{${mark('?')} a : b}`, `{${START}[a]: b}`, `{${START}{a: b}: c}`)),
  lines(
    'unsupported-yaml',
    fc.constantFrom(`${mark('?')} x-key\n: a`, mark('...'), `${mark('---')} # b`, `${START}[a]: b`),
  ),
);

const rawControlCharacter = fc
  .tuple(
    forbiddenCharacter,
    fc.constantFrom('x-key: a_b', 'x-_key: a', 'x-key: "a_b"', 'x-key: a # b_tools: Bash', 'x-key: |\n  a_b'),
  )
  .map(([character, line]) => line.replace('_', mark(character)));

const syntaxError = either(
  buried('yaml-syntax', verbatim(...['@a', '`a`', '"a" b', "'a'b", '"\\q"', '"\\x1"', '[a,,b]'].map(mark))),
  lines(
    'yaml-syntax',
    fc
      .constantFrom(
        'x-key: a: b',
        'x-key: - a',
        'x-key: [a] b',
        'x-key: > a',
        '\tx-key: a',
        '  x-key: a',
        'x-key:a',
        'more text',
        '- a',
      )
      .map(mark),
  ),
);

const wrongRoot: Injection = (model) =>
  fc
    .tuple(
      soundDraftOf(model),
      fc.constantFrom('text', '12', 'false', '""', '[]', '[name: a]', '- name: a', '|\n  a', 'name:a'),
    )
    .map(
      ([draft, root]): Draft => ({
        ...draft,
        entries: [{ key: '', written: START + root, style: [], faults: [{ code: 'root-type' }] }],
      }),
    );

export const HEADER_FAULTS: Readonly<Record<string, Injection>> = {
  'a repeated key': repeatedKey,
  'a repeated key in an inner map': repeatedInnerKey,
  'an alias or a merge key': aliasOrMerge,
  'an unsupported feature': unsupportedFeature,
  'a raw control character': lines('unsupported-yaml', rawControlCharacter),
  'a syntax error': syntaxError,
  'a root that is no map': wrongRoot,
  // With the root, these are 33 collections or more.
  'deep nesting': buried('limit-exceeded', fc.constant('a'), nesting(32, 36)),
};
