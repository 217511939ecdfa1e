import { basename, dirname, resolve } from 'node:path';
import { fieldsOf } from '../../decoders/profile.js';
import { printable } from '../../diagnostics/format.js';
import { UsageError } from '../../diagnostics/usage-error.js';
import { PROFILE_NAMES, type ProfileName, profiles } from '../../hosts/profiles.js';
import { isMarkdown } from '../../load/layout.js';
import type { Policy } from '../../workspace/policy.js';
import type { FileRule } from '../../workspace/presets.js';
import { printNote } from '../output.js';
import type { Found } from './paths.js';
import { findFiles } from './walk.js';

/** A file to check, and how. */
export interface Selected extends Found, Omit<FileRule, 'glob'> {
  readonly directory: string;
}

/** Only in these can the folder's name change what is found. */
const PROFILES_NAMING_FOLDER = PROFILE_NAMES.filter((name) =>
  [...fieldsOf(profiles[name]).values()].some(({ meaning }) => meaning.namesDirectory),
);

/** In order of path. A file that links lead to more than once is checked once, by its own path if possible. */
export function selectFiles(
  paths: readonly string[],
  policy: Policy,
  profile: ProfileName | undefined,
): Selected[] {
  const ruleFor = ({ source, kind }: Found): Omit<FileRule, 'glob'> | undefined => {
    const path = withoutParents(source);
    // Any profile will do for a folder that cannot be listed: it is only reported.
    if (kind === 'folder') return { profile: 'skill' };
    if (!profile) return policy.ruleFor(path);
    return (kind === 'named' || isMarkdown(path)) && !policy.ignores(path) ? { profile } : undefined;
  };

  const selected = new Map<string, Selected>();
  for (const found of findFiles(paths, (folder) => policy.ignores(withoutParents(folder)))) {
    const rule = ruleFor(found);
    if (!rule && found.kind === 'named')
      printNote(found.source, 'is not checked: it has no profile, or is ignored.');
    if (!rule) continue;
    const directory = folderNameOf(found.source);
    const real = found.target.ok ? found.target.value.real : found.source;
    const nameMatters = PROFILES_NAMING_FOLDER.includes(rule.profile);
    const key = [real, rule.profile, nameMatters ? directory : ''].join('\0');
    if (selected.get(key)?.viaLink !== false) selected.set(key, { ...found, ...rule, directory });
  }
  if (selected.size === 0) {
    const where = `in ${printable(paths.join(', '))}, or it is ignored`;
    throw new UsageError(
      profile
        ? `No file matched: there is no .md file ${where}.`
        : `No file matched: there is no definition ${where}.\nA preset or a config goes by the path from this folder, as in agents/a.md. For other paths, pass --profile.`,
    );
  }
  return [...selected.values()].sort((a, b) => (a.source < b.source ? -1 : 1));
}

function folderNameOf(source: string): string {
  const name = source.split('/').at(-2) ?? '..';
  return name === '..' ? basename(dirname(resolve(source))) : name;
}

/** No glob matches `..`, and a path outside the working directory must still get its profile. */
function withoutParents(source: string): string {
  return source.replace(/^(\.\.\/)+/, '');
}
