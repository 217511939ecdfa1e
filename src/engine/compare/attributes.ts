// `.gitattributes` decides what a checkout makes of a file, so it can change one that no commit touches.
import { missingFrom } from '../../authority/tool-lists.js';
import { MAX_JSON_BYTES } from '../../core/file-limits.js';
import {
  childPath,
  contentOf,
  nameOf,
  parentPath,
  pathBelow,
  textIn,
  type VersionedTree,
} from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { mayMatchGitPattern } from '../../core/wildcards.js';
import { type ChangedFile, forReview } from './change.js';

/** These have no effect on a checkout. Any attribute that we do not know may be a macro for one that has. */
const IDLE =
  /^[-!]?(diff|merge|whitespace|delta|encoding|lockable|export-ignore|conflict-marker-size|(linguist|gitlab)-[\w-]+)(=.*)?$/;

/** With these attributes, a file is checked out as it is stored. */
const AS_STORED = /^\S+( (-text|binary|(text(=auto)? )?eol=lf))+$/;

const FILTER = /^(filter|working-tree-encoding)=/;

/** Each filter is tried on each changed file. Past this many, all of them are taken to match. */
const MAX_MATCHED_LINES = 200;

export function isAttributesFile(path: string): boolean {
  return foldName(nameOf(path)) === '.gitattributes';
}

/** Each line that may have an effect on a checkout, as its pattern and those of its attributes. */
function linesOf(tree: VersionedTree, path: string): string[][] {
  const file = tree.resolve(path);
  if (file.kind !== 'file') return [];
  const text = textIn(contentOf(tree, file, MAX_JSON_BYTES)) ?? `* filter=${tree.versionOf(file.real)}`;
  return text
    .replace(/^\uFEFF/, '')
    .split('\n')
    .map((line) => line.split(/[ \t\r]+/).filter(Boolean))
    .map(([pattern = '#', ...attributes]) => [pattern, ...attributes.filter((each) => !IDLE.test(each))])
    .filter((words) => !words[0]?.startsWith('#') && words.length > 1);
}

/** An edit that may filter or re-encode files, or change their line ends, can make any of them differ from what was judged. */
export function changedAttributes(
  changed: ReadonlySet<string>,
  ...trees: readonly VersionedTree[]
): ChangedFile[] {
  return [...changed].filter(isAttributesFile).flatMap((path) => {
    const [old = [], now = []] = trees.map((tree) => linesOf(tree, path).map((words) => words.join(' ')));
    // Most repositories start with this line, which by itself leaves line ends to each user's own settings.
    const isOpening = (line: string): boolean =>
      line === now[0] && line === '* text=auto' && parentPath(path) === '/';
    const isHarmless = (line: string): boolean =>
      isOpening(line) || (AS_STORED.test(line) && !line.includes('[attr]'));
    const harmless = new Set(missingFrom(old, now).filter(isHarmless));
    const rest = now.filter((line) => !harmless.has(line));
    if (old.join('\n') === rest.join('\n')) return [];
    return [
      forReview(path, { code: 'attributes', lines: [...missingFrom(old, rest), ...missingFrom(rest, old)] }),
    ];
  });
}

/** A filter such as Git LFS stores something other than what hosts read, so comparing what is stored proves nothing. */
export function filteredFiles(paths: readonly string[], tree: VersionedTree): ChangedFile[] {
  const macros = new Set(
    linesIn(tree, '/').flatMap(([pattern = '']) => /^\[attr\](.*)/.exec(pattern)?.[1] ?? []),
  );
  const isFilter = (attribute: string): boolean => FILTER.test(attribute) || macros.has(attribute);
  const filtersByFolder = new Map<string, string[][]>();
  const isFiltered = (path: string, folder: string): boolean => {
    const filters =
      filtersByFolder.get(folder) ?? linesIn(tree, folder).filter((words) => words.slice(1).some(isFilter));
    filtersByFolder.set(folder, filters);
    return (
      filters.length > MAX_MATCHED_LINES ||
      filters.some(([pattern = '']) => mayMatchGitPattern(pattern, pathBelow(folder, path))) ||
      (folder !== '/' && isFiltered(path, parentPath(folder)))
    );
  };
  return paths
    .filter((path) => isFiltered(path, parentPath(path)))
    .map((path) => forReview(path, { code: 'filtered' }));
}

/** On macOS and Windows, git finds the file under any spelling of its name. */
function linesIn(tree: VersionedTree, folder: string): string[][] {
  const entries = tree.list(folder);
  const names = entries.ok ? [...entries.value.keys()].filter(isAttributesFile) : [];
  return names.flatMap((name) => linesOf(tree, childPath(folder, name)));
}
