// Files in which a small mistake loses a restriction. They share nothing with the code that finds such mistakes.
import fc from 'fast-check';

export interface Restriction {
  readonly profile: 'claude-agent' | 'claude-skill';
  readonly key: string;
  readonly typed: string;
  readonly value: unknown;
}

export interface Slip extends Restriction {
  readonly content: string;
}

export const restriction = fc.constantFrom<Restriction>(
  { profile: 'claude-agent', key: 'tools', typed: 'Read', value: ['Read'] },
  { profile: 'claude-agent', key: 'disallowedTools', typed: '[Bash]', value: ['Bash'] },
  { profile: 'claude-agent', key: 'maxTurns', typed: '3', value: 3 },
  { profile: 'claude-agent', key: 'permissionMode', typed: 'plan', value: 'plan' },
  { profile: 'claude-skill', key: 'disallowed-tools', typed: 'Bash', value: ['Bash'] },
  { profile: 'claude-skill', key: 'disable-model-invocation', typed: 'true', value: true },
  { profile: 'claude-skill', key: 'user-invocable', typed: 'false', value: false },
);

/** Another way to join the key's words, or one edit. Neither gives a key that a profile owns. */
function misspelling(key: string): fc.Arbitrary<string> {
  const words = key.split(/-|(?=[A-Z])/).map((word) => word.toLowerCase());
  const joined = fc.constantFrom('_', '\u2011', '\u2013', '\u2212').map((dash) => words.join(dash));
  const edited = fc.nat(key.length - 2).chain((at) => {
    const [before, one, next, after] = [key.slice(0, at), key[at], key[at + 1], key.slice(at + 2)];
    return fc
      .constantFrom(`${next}`, `${next}${one}`, `x${next}`, `${one}x${next}`)
      .map((middle) => before + middle + after);
  });
  return fc.oneof(joined, edited).filter((written) => written !== key && !written.startsWith('-'));
}

const entry = (
  written: (key: string) => fc.Arbitrary<string>,
): fc.Arbitrary<readonly [Restriction, string]> =>
  restriction.chain((one) => written(one.key).map((key) => [one, `${key}: ${one.typed}`] as const));

const inAnySpelling = entry((key) => fc.oneof(fc.constant(key), misspelling(key)));

const file = (...lines: readonly string[]): string => `${lines.join('\n')}\nSort the seeds.\n`;
const SOUND = ['---', 'name: a', 'description: b', '---'];

const otherLines = fc.subarray([
  'title: Seeds',
  '# limits',
  'tags:\n  - a\n  - b',
  'note: |\n  ```\n  a\n  ```',
]);
const stroke = fc.constantFrom(
  '\u2014',
  '\u2013\u2013\u2013',
  '\\---',
  '- - -',
  '--',
  '----',
  '***',
  '+++',
  ' ---',
  '---\u200B',
);
const above = fc.constantFrom(
  '',
  '# Title',
  '```yaml',
  `<!--${'\nA licence.'.repeat(30)}\n-->`,
  '# a\n'.repeat(30),
);

/** The restriction stands in a header that the envelope does not see. */
export const unseenHeader: fc.Arbitrary<Slip> = fc
  .tuple(inAnySpelling, otherLines, stroke, above)
  .chain(([[one, line], others, dashes, text]) =>
    fc
      .constantFrom(
        file(dashes, ...others, line, dashes),
        file(text, '---', ...others, line, '---'),
        file(`--- ${line}`, ...others, '---'),
        file(...others, line, '---'),
        file(...SOUND, ...others, line, '---'),
        file(...SOUND, '', '---', ...others, line, '---'),
      )
      .map((content) => ({ ...one, content })),
  );

export const misspelledRestriction: fc.Arbitrary<Slip> = entry(misspelling).map(([one, line]) => ({
  ...one,
  content: file(...SOUND.slice(0, -1), line, '---'),
}));

/** Pieces of a description, most of which break YAML or mislead a host. */
export const prose: fc.Arbitrary<string> = fc
  .array(
    fc.constantFrom(
      ...['Sorts seeds.', ' Use when: asked', ' --- ', '-', ' "dry"', '\n  and more', ' 種'],
      '\n<example>\nContext: A shed\nuser: "Sort"\n</example>',
      '\n\n<example>\nassistant: --- Done\n</example>',
    ),
    { maxLength: 3 },
  )
  .map((pieces) => `Sorts${pieces.join('')}`);

/** A careless description, with the restriction on its own line below, or run into it. */
export const carelessHeader: fc.Arbitrary<Slip> = fc
  .tuple(
    fc.oneof(
      fc.tuple(entry(fc.constant), fc.constant('\n')),
      fc.tuple(inAnySpelling, fc.constantFrom(' ', '. ', '\n  ', '\n\n  ', '\n<example>\n')),
    ),
    prose,
    fc.constantFrom('', '', '\n</example>', '\n<example>\n</example>'),
    fc.constantFrom('---', '--- ', '\n---'),
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([[[one, line], gap], description, below, opener, ending]) => ({
    ...one,
    content: file(opener, 'name: a', `description: ${description}${gap}${line}${below}`, '---').replaceAll(
      '\n',
      ending,
    ),
  }));
