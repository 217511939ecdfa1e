// Small mistakes that a port could make. Each wraps a correct decoder.
const before = (change) => (decode) => (input) => decode({ ...input, content: change(input.content) });

const accepted = (change) => (decode) => (input) => {
  const outcome = decode(input);
  return outcome.ok ? { ...outcome, ...change(outcome) } : outcome;
};

const field = (key, change) =>
  accepted(({ metadata }) => key in metadata && { metadata: { ...metadata, [key]: change(metadata[key]) } });

const diagnostics = (change) => (decode) => (input) => {
  const outcome = decode(input);
  return outcome.ok ? outcome : { ...outcome, diagnostics: change(outcome.diagnostics) };
};

const headerlessIf = (isLost) => (decode) => (input) =>
  isLost(input.content, decode(input)) ? { ok: true, metadata: {}, body: input.content } : decode(input);

/** Ends the header at the first three dashes after the opener, wherever they stand. */
export const cutsAtDashes = before((content) =>
  content.replace(/^(---\r?\n.*?)(?<!\n)---/s, (all, above) =>
    /\n---/.test(above) ? all : `${above}\n---\n`,
  ),
);

/** Splits the items of every list at blanks, whatever parentheses stand around them. */
export const splitsInParentheses = accepted(({ metadata }) => ({
  metadata: Object.fromEntries(
    Object.entries(metadata).map(([key, value]) => [
      key,
      /tools$/i.test(key) ? value.flatMap((item) => (item.includes('(') ? item.split(' ') : item)) : value,
    ]),
  ),
}));

/** Needs a line break after the closing dashes. */
export const missesLastCloser = before((content) => content.replace(/\n---$/, '\n'));

export const PLANTED_FAULTS = {
  'ends the header at dashes inside a value': cutsAtDashes,
  'drops repeated items from tools': field('tools', (tools) => [...new Set(tools)]),
  'sorts a deny-list': field('disallowedTools', (tools) => tools.toSorted()),
  'drops an empty tools list': field('tools', (tools) => (tools.length > 0 ? tools : undefined)),
  'drops a flag that is false': field('user-invocable', (flag) => flag || undefined),
  'trims a name': field('name', (name) => name.trim()),
  'normalises a name': field('name', (name) => name.normalize()),
  'keeps maxTurns in 32 bits': field('maxTurns', (turns) => turns | 0),
  'trims the start of the body': accepted(({ body }) => ({ body: body.trimStart() })),
  'turns CRLF in the body into LF': accepted(({ body }) => ({ body: body.replaceAll('\r\n', '\n') })),
  'loses the header to a BOM': headerlessIf((content) => content.startsWith('\uFEFF')),
  'takes a header with no closer for the body': headerlessIf(
    (_, outcome) => outcome.diagnostics?.[0].code === 'unterminated',
  ),
  'allows a blank after a delimiter': before((content) => content.replace(/^--- $/gm, '---')),
  'reads yes as true': before((content) =>
    content.replace(/(?<=invoca(tion|ble)["']?\s*:\s+)yes\b/g, 'true'),
  ),
  'reports only the first fault': diagnostics((all) => all.slice(0, 1)),
  'counts columns from 0': diagnostics((all) => all.map((one) => ({ ...one, column: one.column - 1 }))),
};
