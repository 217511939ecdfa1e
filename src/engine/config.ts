import { entryOf, fromData, type Path } from '../core/data.js';
import { type Decoder, decoder, run, shapeOf, withMeaning } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import { isProfile, type Profile } from '../core/decoders/profile.js';
import { oneOf } from '../core/decoders/scalars.js';
import { ANY, type Shape } from '../core/decoders/shape.js';
import type { Result } from '../core/diagnostics/fault.js';
import { formatDiagnostic, printable } from '../core/diagnostics/format.js';
import type { Content } from '../core/diagnostics/text.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { decodeJson, inJson, type JsonResult } from '../core/json.js';
import { MAX_DEPTH } from '../core/syntax.js';
import { about } from '../hosts/fields.js';
import { PRESET_NAMES } from '../hosts/hosts.js';
import { PROFILE_NAMES } from '../hosts/profiles.js';
import { ADJUSTABLE_CODES, type Levels, RULES } from '../rules/registry.js';
import { type Bases, basesIn, type ProfileFromSchema, profileDefinitions } from './config-profiles.js';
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

/** What `frontmatter.config.json` holds. As an object, it may also hold profiles from `defineProfile`. */
export interface Config {
  /** The hosts that are in use: one name, or a list. */
  readonly preset?: string | readonly string[] | undefined;
  /** Globs and their profiles, tried in order. They add to the folders that the hosts load. */
  readonly files?: readonly FileRule[] | undefined;
  /** Globs of files and folders to leave out. */
  readonly ignore?: readonly string[] | undefined;
  /** Globs of more files for the gate to review. One that starts with `!` takes code out. */
  readonly watch?: readonly string[] | undefined;
  /** The baseline that the command `check` uses. */
  readonly baseline?: string | undefined;
  /** The level of each rule that is not always an error, by its code. */
  readonly rules?: Levels | undefined;
  /** What the gate does with a change to the config. */
  readonly policyChange?: 'block' | 'review' | undefined;
  /** Profiles from JSON Schemas, by name. */
  readonly profiles?: Readonly<Record<string, ProfileFromSchema>> | undefined;
  readonly $schema?: string | undefined;
}

interface FileRule {
  readonly glob: string;
  /** A profile, or the name of a built-in one or of one in `profiles`. */
  readonly profile: string | Profile;
  /** If true, a match that has no header and is no near miss is skipped. */
  readonly optional?: boolean | undefined;
}

/** A schema cannot know which profiles a config defines, so any name will do there. */
export function configShape(): Shape {
  return shapeOf(settings(withMeaning(D.nonEmptyString, { suggestions: PROFILE_NAMES }), new Map()));
}

const config = decoder<Config>('a map', ANY, (node) => {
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

/** Throws a `UsageError` with the path and cause of each mistake. */
export function configFromObject(given: object): Config {
  const listed = entryOf(given, 'files');
  const rules: readonly unknown[] = Array.isArray(listed) ? listed : [];
  const ownProfiles = rules.map((rule) => [entryOf(rule, 'profile')].find(isProfile));
  // A profile is no data, so a name stands in for it while the rest is decoded.
  const named = rules.map((rule, index) =>
    ownProfiles[index] ? { ...Object(rule), profile: 'skill' } : rule,
  );
  const { root, pathOf } = fromData(rules.length > 0 ? { ...given, files: named } : given, MAX_DEPTH);
  const result = root.ok ? run(config, root.value) : root;
  if (!result.ok) {
    const lines = result.faults.map((fault) => {
      const { code, expected, hint } = inJson(fault, 'invalid-config');
      return printable(`${spell(pathOf(fault))} [${code}] expected ${expected}${hint ? `. ${hint}` : ''}`);
    });
    throw new UsageError(['The config cannot be used.', ...lines].join('\n'));
  }
  const files = result.value.files?.map((rule, index) => ({
    ...rule,
    profile: ownProfiles[index] ?? rule.profile,
  }));
  return { ...result.value, ...(files && { files }) };
}

/** As in `config.files[0].glob`. */
function spell(path: Path): string {
  const step = (key: string | number): string =>
    /^[a-z$][\w$-]*$/i.test(`${key}`) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return `config${path.map(step).join('')}`;
}
