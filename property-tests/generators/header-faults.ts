// Each generator puts exactly one fault into a sound draft.
import fc from 'fast-check';
import { type Draft, soundDraft, soundDraftOf, withEntry } from './drafts.js';
import { type Entry, refusedEntry, soundEntry, unownedEntry } from './entries.js';
import { buried, index, injected, lines } from './inject.js';
import { FIELDS, forEachProfile } from './profiles.js';
import { forbiddenCharacter, text } from './text.js';
import { key, nesting, scalar } from './values.js';
import { mark, START } from './yaml/marks.js';
import type { Node } from './yaml/node.js';
import { style } from './yaml/style.js';

const verbatim = (...texts: string[]): fc.Arbitrary<Node> =>
  fc.constantFrom(...texts.map((verbatim) => ({ verbatim })));

const modelWithoutFork = fc
  .tuple(fc.oneof(soundDraftOf('skill'), soundDraftOf('bundle-skill')), text, style, index)
  .map(([draft, gives, style, at]) => {
    const entries = draft.entries.filter(({ key }) => key !== 'context');
    return withEntry(
      { ...draft, entries },
      { key: 'model', written: ['model', gives], gives, style, faults: [] },
      at,
    );
  });

const repeatedKey = forEachProfile((profile) =>
  fc.tuple(soundDraftOf(profile), fc.oneof(unownedEntry, soundEntry(profile)), index, scalar, style),
).map(([draft, first, at, value, style]): Draft => {
  const { key } = first;
  const field = Object.hasOwn(FIELDS[draft.profile], key) ? key : undefined;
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

const aliasOrMerge = fc.oneof(
  buried('alias-or-merge-forbidden', verbatim(`${mark('*a')} `, `[&a b, ${mark('*a')} ]`)),
  buried(
    'alias-or-merge-forbidden',
    scalar.map((value) => ({ pairs: [[{ faulty: '<<' }, value]] })),
  ),
  lines('alias-or-merge-forbidden', fc.constantFrom(`${mark('<<')}: {tools: Bash}`, `${mark('"<<"')}: a`)),
);

const unsupportedFeature = fc.oneof(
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

const syntaxError = fc.oneof(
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

const wrongRoot = fc
  .tuple(
    soundDraft,
    fc.constantFrom('text', '12', 'false', '""', '[]', '[name: a]', '- name: a', '|\n  a', 'name:a'),
  )
  .map(
    ([draft, root]): Draft => ({
      ...draft,
      entries: [{ key: '', written: START + root, style: [], faults: [{ code: 'root-type' }] }],
    }),
  );

export const HEADER_FAULTS = {
  'a field of the wrong type or value': injected(refusedEntry),
  'a model without a fork': modelWithoutFork,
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
