import { decodeJson } from '../decode-json.js';
import type { TypeOf } from '../decoders/core.js';
import * as D from '../decoders/index.js';
import { oneOf } from '../decoders/scalars.js';
import type { Result } from '../diagnostics/fault.js';
import { formatDiagnostic } from '../diagnostics/format.js';
import type { Content } from '../diagnostics/text.js';
import { UsageError } from '../diagnostics/usage-error.js';
import { PRESET_NAMES } from '../hosts/hosts.js';
import { PROFILE_NAMES } from '../hosts/profiles.js';
import { ADVICE } from '../rules/registry.js';

const glob = D.refine(
  D.nonEmptyString,
  (text) => !/^(!|\/|\.\.\/)/.test(text) && text.length <= 1024,
  'a glob of at most 1,024 characters that does not start with !, / or ../',
);
const fileGlob = D.refine(glob, (text) => !text.endsWith('/'), 'a glob of files, such as agents/**/*.md');
const level = D.literal('off', 'warning', 'error');

// No other keys are allowed: a misspelled one would switch a setting off without a word.
const config = D.exact({
  preset: oneOf(PRESET_NAMES),
  files: D.array(
    D.exact({ glob: D.required(fileGlob), profile: D.required(oneOf(PROFILE_NAMES)), optional: D.boolean }),
  ),
  ignore: D.array(glob),
  rules: D.exact(Object.fromEntries(ADVICE.map(({ code }) => [code, level]))),
  policyChange: D.literal('block', 'review'),
});

export type Config = TypeOf<typeof config>;

/** Throws a `UsageError` with the place and cause of each mistake. */
export function decodeConfig(source: string, content: Result<Content>, remedy: string): Config {
  const result = decodeJson(source, content, config, 'invalid-config');
  if (result.ok) return result.value;
  throw new UsageError([remedy, ...result.diagnostics.map(formatDiagnostic)].join('\n'));
}
