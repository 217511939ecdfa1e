// A header that is accepted must mean the same to a second parser. This finds text of which `yaml` reads only a part.
import assert from 'node:assert/strict';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { D, type Decoder, decodeFrontmatter, defineProfile } from '../../src/index.js';
import type { Input } from '../generators/sample.js';
import { decode, splitFile } from './oracles.js';

/** Headers that are not compared, because one of the parsers is known to depart from YAML 1.2 there. */
const DISPUTED = [
  // js-yaml takes `---a` for a document marker.
  /^\s*---/m,
  // js-yaml refuses a key with no text, and reads one in brackets as "null".
  /(^[ -]*|[[{,]\s*):(\s|[,\]}])/m,
  // After a dash with nothing on its line, js-yaml can put the next item into the wrong list.
  /\s-(\s+#.*)*\s*\n *-\s/,
  // yaml drops a last line of blanks from a block scalar that states its indentation.
  /[|>][-+]?\d.*\n +\r?\n/s,
];

/** js-yaml refuses a key that runs over two lines in braces, which YAML allows. */
const DISPUTED_REFUSAL = /^missed comma between flow collection entries/;

/** Any value, with each scalar as its text: the two parsers do not give scalars the same types. */
const untyped = Array.from({ length: 32 }).reduce<Decoder<unknown>>(
  (inner) => D.union(D.scalarText, D.array(inner), D.record(inner), D.json),
  D.json,
);

export function assertJsYamlAgrees(input: Input): void {
  const result = decode(input);
  const { header } = splitFile(input.content);
  if (!result.ok || header === undefined || DISPUTED.some((pattern) => pattern.test(header))) return;

  let theirs: object;
  try {
    theirs = withOneNull(load(header, { schema: FAILSAFE_SCHEMA })) ?? {};
  } catch (error) {
    const { message } = error as Error;
    assert.match(message, DISPUTED_REFUSAL, `accepted, but js-yaml says: ${message}`);
    return;
  }

  // No export gives a header's tree, so a profile owns each key that either parser has seen.
  const keys = [...Object.keys(theirs), ...Object.keys(result.metadata)];
  const profile = defineProfile({
    name: 'all',
    fields: Object.fromEntries(keys.map((key) => [key, untyped])),
  });
  const ours = decodeFrontmatter({ source: 'file.md', content: input.content, profile, strict: false });
  assert.deepEqual(ours.ok && withOneNull(ours.metadata), theirs);
}

/** Read as text, null has several spellings. */
function withOneNull(value: unknown): object | null {
  return JSON.parse(JSON.stringify(value ?? null), (_, item) =>
    ['', '~', 'null', 'Null', 'NULL'].includes(item) ? null : item,
  );
}
