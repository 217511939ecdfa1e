import { type Decoder, decoder, run, shapeOf, type TypeOf, withMeaning } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import { oneOf } from '../core/decoders/scalars.js';
import { ANY, type Shape } from '../core/decoders/shape.js';
import { type Result, succeed } from '../core/diagnostics/fault.js';
import { formatDiagnostic } from '../core/diagnostics/format.js';
import type { Content } from '../core/diagnostics/text.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { decodeJson, type JsonResult } from '../core/json.js';
import { about } from '../hosts/fields.js';
import { PRESET_NAMES } from '../hosts/hosts.js';
import { PROFILE_NAMES } from '../hosts/profiles.js';
import { ADJUSTABLE_CODES, RULES } from '../rules/registry.js';
import { type Bases, basesIn, profileDefinitions } from './config-profiles.js';
import { isUsableGlob, USABLE_GLOB } from './glob.js';

const isRelative = (text: string): boolean => !/^($|!|\/|\.\.\/)/.test(text) && text.length <= 1024;
const relativeGlob = D.refine(
  D.nonEmptyString,
  isRelative,
  'a glob of at most 1,024 characters that does not start with !, / or ../',
);
const glob = D.refine(relativeGlob, isUsableGlob, USABLE_GLOB);
const preset = oneOf(PRESET_NAMES);
const fileGlob = D.refine(glob, (text) => !text.endsWith('/'), 'a glob of files, such as agents/**/*.md');
const watchGlob = D.refine(
  D.nonEmptyString,
  (text) => isRelative(text.replace(/^!/, '')) && isUsableGlob(text),
  `${USABLE_GLOB}, and does not start with / or ../. One ! may stand before it`,
);
const pathInProject = D.refine(
  D.nonEmptyString,
  (text) => !/^([a-z]:|[/\\])/i.test(text) && !text.split(/[/\\]/).includes('..'),
  'a relative path without ".."',
);
const level = D.literal('off', 'warning', 'error');

/** No other keys are allowed: a misspelled one would switch a setting off without a word. */
function settings(profileName: Decoder<string>, bases: Bases) {
  const fileRule = D.exact({
    glob: D.required(about('The files, from the folder of the project.', fileGlob)),
    profile: D.required(about('A built-in profile, or one from "profiles".', profileName)),
    optional: about('If true, a match that has no header and is no near miss is skipped.', D.boolean),
  });
  const levels = D.exact(
    Object.fromEntries(ADJUSTABLE_CODES.map((code) => [code, about(RULES[code].help, level)])),
  );
  return D.exact({
    preset: about(
      'The hosts that are in use: one name, or a list.',
      D.union(
        preset,
        D.refine(D.array(preset), ({ length }) => length > 0, 'at least one name'),
      ),
    ),
    files: about(
      'Globs and their profiles, tried in order. They add to the folders that the hosts load.',
      D.array(fileRule),
    ),
    ignore: about('Globs of files and folders to leave out.', D.array(glob)),
    watch: about(
      'Globs of more files whose changes are for review. One that starts with ! takes out code that no command names directly.',
      D.array(watchGlob),
    ),
    baseline: about('The baseline that check uses, from the folder of the project.', pathInProject),
    rules: about('The level of each rule that is not always an error, by its code.', levels),
    policyChange: about(
      'What the gate does with a change to this file. By default it blocks.',
      D.literal('block', 'review'),
    ),
    profiles: about('Profiles of your own, by name.', profileDefinitions(profileName, bases)),
    $schema: about('Where an editor finds the schema of this file.', D.string),
  });
}

export type Config = TypeOf<ReturnType<typeof settings>>;

/** A schema cannot know which profiles a config defines, so any name will do there. */
export function configShape(): Shape {
  return shapeOf(settings(withMeaning(D.nonEmptyString, { suggestions: PROFILE_NAMES }), new Map()));
}

const config = decoder('a map', ANY, (node) => {
  const bases = basesIn(node);
  return run(settings(oneOf([...PROFILE_NAMES, ...bases.keys()]), bases), node);
});

export function parseConfig(source: string, content: Result<Content>): JsonResult<Config> {
  return decodeJson(source, content, config, 'invalid-config');
}

/** Throws a `UsageError` with the place and cause of each mistake. */
export function decodeConfig(source: string, content: Result<Content>, remedy: string): Config {
  const result = parseConfig(source, content);
  if (result.ok) return result.value;
  throw new UsageError([remedy, ...result.diagnostics.map(formatDiagnostic)].join('\n'));
}

export function configFromObject(config: object): Config {
  return decodeConfig('config', succeed(JSON.stringify(config)), 'The config cannot be used.');
}
