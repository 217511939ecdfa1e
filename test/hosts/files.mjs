// A case is `{ header, meant?, description?, save? }`: the lines after the name and the description, the plain way to
// write what their author meant if that differs, and how an editor saves the file.
import fc from 'fast-check';

/**
 * The readers know by this text that a definition has reached the model. It is not the body's first line, which a host
 * may list in place of a lost description.
 */
export const BODY = 'Carry out the trial.';

export function fileText(name, { header, description = 'A trial', save = (text) => text }) {
  return save(`---\nname: ${name}\ndescription: ${description}\n${header}\n---\nFirst line.\n\n${BODY}\n`);
}

/** The same definition in its plainest form. If a host reads the two differently, it has lost something. */
export const asMeant = ({ header, meant = header }) => ({ header: meant });

const SAVES = [
  (text) => `\ufeff${text}`,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => `\n${text}`,
  (text) => text.replace('---', '--- '),
  (text) => text.replace('\n---\n', '\n--- \n'),
  (text) => text.trimEnd(),
];

const DESCRIPTIONS = [
  'Before --- after',
  '"Before --- after"',
  '|\n  Before\n  ---\n  after',
  'A trial # before --- after',
  '"Before -\\u002d- after"',
  '"Half a pair: \\ud83d"',
  '"A pair: \\ud83d\\ude00"',
  "'It''s quoted: twice'",
  '>-\n  Folded\n  text',
  'Plain\n  over two lines',
  'Проверка 試験',
  'Use when: asked',
  '2026-01-01',
  '1_000',
];

const SURROUNDINGS = [
  ...SAVES.map((save) => ({ save })),
  ...DESCRIPTIONS.map((description) => ({ description })),
];

/** A header that restricts, in each of the surroundings that some host misreads and others take in their stride. */
export const surrounded = (header) => [
  ...SURROUNDINGS.map((surrounding) => ({ header, ...surrounding })),
  { header: `---note: x\n${header}`, meant: header },
  { header: `<<:\n${header.replace(/^/gm, '  ')}`, meant: header },
];

export const plain = (...headers) => headers.map((header) => ({ header }));

/** Gives some of the headers, which must all restrict or grant, one of those surroundings. */
export const sometimesSurrounded = (headers) =>
  fc
    .tuple(headers, fc.oneof(fc.constant({}), fc.constantFrom(...SURROUNDINGS)))
    .map(([header, surrounding]) => ({ header, ...surrounding }));

export const someOf = (items, minLength = 1) => fc.shuffledSubarray(items, { minLength, maxLength: 4 });

/** Some of the lines, in any order. */
export const linesOf = (...lines) =>
  fc
    .tuple(...lines)
    .chain((all) => fc.shuffledSubarray(all, { minLength: 1 }))
    .map((chosen) => chosen.join('\n'));

/** The ways to write a list of strings after a key's colon. */
export const LIST_STYLES = [
  (items) => ` ${JSON.stringify(items)}`,
  (items) => ` [\n${items.map((item) => `  '${item}',\n`).join('')}  ]`,
  (items) => items.map((item) => `\n  - "${item}"`).join(''),
  (items) => items.map((item) => `\n- '${item}' # why`).join(''),
];
