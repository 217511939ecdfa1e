import fc from 'fast-check';
import { soundDraftOf } from './drafts.js';
import { forEachModel, MODELS } from './models/index.js';
import type { Model } from './models/model.js';
import { type Input, toSample } from './sample.js';
import { sampleOf } from './samples.js';
import { forbiddenCharacter } from './text.js';

type Edit = (text: string) => string;

const syntax = fc.constantFrom(
  ...' \n\t-?:,[]{}#&*!|>\'"%@`\\()a1',
  ...[
    '\r\n',
    '\n ',
    '\n  ',
    ': ',
    '- ',
    '? ',
    ' #',
    '\n#',
    '---',
    '\n---\n',
    '\n...\n',
    '<<: ',
    '|+',
    '>2',
    '\u00A0',
  ],
  ...['\ntools: Bash', '\n  disallowedTools: Bash\n', '\nallowed-tools: Read\n'],
);
const insertion = fc.oneof({ arbitrary: syntax, weight: 20 }, { arbitrary: forbiddenCharacter, weight: 1 });

// Unbiased, or the edits would crowd at the opener, where they only switch the header off.
const position = fc.noBias(fc.nat(9_999));

const splice = fc.tuple(position, fc.nat(3), fc.option(insertion, { nil: '' })).map(
  ([at, removed, inserted]): Edit =>
    (text) => {
      const characters = [...text];
      return characters.toSpliced(at % (characters.length + 1), removed, inserted).join('');
    },
);

const lineChange = fc.constantFrom<(line: string, other: string) => string[]>(
  () => [],
  (line) => [` ${line}`],
  (line) => [`  ${line}`],
  (line) => [line.replace(/^ /, '')],
  (line) => [line.trimStart()],
  (line) => [line.replace(/:|- /, '')],
  (line, other) => [line, other],
  (line, other) => [line + other],
);

const lineEdit = fc.tuple(position, position, lineChange).map(
  ([at, from, change]): Edit =>
    (text) => {
      const lines = text.split('\n');
      const other = lines[from % lines.length] ?? '';
      return lines
        .flatMap((line, index) => (index === at % lines.length ? change(line, other) : line))
        .join('\n');
    },
);

/** A generated file after a few edits. Nothing says what it should decode to. */
export function mutantOf(model: Model): fc.Arbitrary<Input> {
  return fc
    .tuple(
      fc.oneof(soundDraftOf(model).map(toSample), sampleOf(model)),
      fc.array(fc.oneof(splice, lineEdit), { minLength: 1, maxLength: 3 }),
    )
    .map(([{ content }, edits]) => ({
      profile: model.profile,
      content: edits.reduce((text, edit) => edit(text), content),
    }));
}

/** A header of random YAML punctuation. It reaches cases that small edits to a sound file never do. */
export function noiseOf(model: Model): fc.Arbitrary<Input> {
  const unit = fc.oneof(syntax, fc.constantFrom('name: ', 'x: ', '\nx:', '\n', ' ', 'b', '"c"'));
  return fc
    .string({ unit, maxLength: 14, size: 'max' })
    .map((header) => ({ profile: model.profile, content: `---\n${header}\n---\n` }));
}

export const mutant: fc.Arbitrary<Input> = forEachModel(mutantOf);
export const noise: fc.Arbitrary<Input> = noiseOf(MODELS.agent);
