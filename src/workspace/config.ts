import { decodeJson } from '../decode-json.js';
import { all, type Decoder, decoder, run, shapeOf, type TypeOf } from '../decoders/core.js';
import * as D from '../decoders/index.js';
import type { Fields, StructOf } from '../decoders/struct.js';
import { fail, type Result } from '../diagnostics/fault.js';
import { WARNING_CODES } from '../diagnostics/finding.js';
import { formatDiagnostic } from '../diagnostics/format.js';
import type { Content } from '../diagnostics/text.js';
import { UsageError } from '../diagnostics/usage-error.js';
import { PROFILE_NAMES } from '../hosts/profiles.js';
import { PRESET_NAMES } from './presets.js';

/** A struct with no other keys: a misspelled one would switch a setting off without a word. */
function exact<F extends Fields>(fields: F): Decoder<StructOf<F>> {
  const struct = D.struct(fields);
  const expected = `only the keys ${Object.keys(fields).join(', ')}`;
  return decoder('an object', shapeOf(struct), (node) => {
    const unknown = node.kind === 'map' ? node.pairs.filter(({ key }) => !Object.hasOwn(fields, key)) : [];
    const known = run(struct, node);
    const whole = all([
      known,
      ...unknown.map(({ keyAt }) => fail({ code: 'invalid-value', at: keyAt, expected })),
    ]);
    return whole.ok ? known : whole;
  });
}

const glob = D.refine(
  D.nonEmptyString,
  (text) => !/^(!|\/|\.\.\/)/.test(text) && text.length <= 1024,
  'a glob of at most 1,024 characters that does not start with !, / or ../',
);
const fileGlob = D.refine(glob, (text) => !text.endsWith('/'), 'a glob of files, such as agents/**/*.md');
const level = D.literal('off', 'warning', 'error');

const config = exact({
  preset: D.literal(...PRESET_NAMES),
  files: D.array(
    exact({
      glob: D.required(fileGlob),
      profile: D.required(D.literal('skill', ...PROFILE_NAMES.slice(1))),
      optional: D.boolean,
    }),
  ),
  ignore: D.array(glob),
  rules: exact(Object.fromEntries(WARNING_CODES.map((code) => [code, level]))),
  policyChange: D.literal('block', 'review'),
});

export type Config = TypeOf<typeof config>;

/** Throws a `UsageError` with the place and cause of each mistake. */
export function decodeConfig(source: string, content: Result<Content>, remedy: string): Config {
  const result = decodeJson(source, content, config, 'invalid-config');
  if (result.ok) return result.value;
  throw new UsageError([remedy, ...result.diagnostics.map(formatDiagnostic)].join('\n'));
}
