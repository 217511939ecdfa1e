// `.gitattributes` decides what a checkout makes of a file, so it can change one that no commit touches.
import { listed, say } from '../../authority/sentence.js';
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
import { forReview, type Item, RISK } from './review.js';

/** Any other attribute may be a macro for one that rewrites files. */
const HARMLESS =
  /^[-!]?(text|eol|crlf|binary|diff|merge|whitespace|delta|encoding|lockable|export-ignore|conflict-marker-size|(linguist|gitlab)-[\w-]+)(=.*)?$/;

const FILTERS = /^(filter|working-tree-encoding)=/;
const SETS_LINE_ENDS = /^[-!]?(text|eol|crlf|binary)(=.*)?$/;
const KEEPS_LF = /^\S+( (text|text=auto|eol=lf))+$/;

/** Each line is tried on each file that matters. Past this many, the worst is assumed of every file. */
const MAX_MATCHED_LINES = 200;
const TOO_MANY = '* too-many';

export function isAttributesFile(path: string): boolean {
  return foldName(nameOf(path)) === '.gitattributes';
}

/** Each line as its pattern and its attributes. */
function linesOf(tree: VersionedTree, path: string): string[][] {
  const file = tree.resolve(path);
  const text =
    file.kind === 'file'
      ? (textIn(contentOf(tree, file, MAX_JSON_BYTES)) ?? `* unreadable=${tree.versionOf(file.real)}`)
      : '';
  const lines = text
    .replace(/^\uFEFF/, '')
    .split('\n')
    .map((line) => line.split(/[ \t\r]+/).filter(Boolean));
  return lines.filter(([pattern = '#']) => !pattern.startsWith('#'));
}

/** A filter or an encoding can make any file differ from what was judged. */
export function changedAttributes(changed: ReadonlySet<string>, ...trees: readonly VersionedTree[]): Item[] {
  return [...changed].filter(isAttributesFile).flatMap((path) => {
    const [old = [], now = []] = trees.map((tree) =>
      linesOf(tree, path)
        .filter(mayRewrite)
        .map((words) => words.join(' ')),
    );
    if (old.join('\n') === now.join('\n')) return [];
    const lines = [...missingFrom(old, now), ...missingFrom(now, old)];
    const which = lines.length > 0 ? { ...listed(lines, ''), before: ': ', instead: '' } : '';
    const sentence = say`An attribute changes that may filter or re-encode files, so a checkout may differ from what was judged${which}.`;
    return [forReview(path, sentence, RISK.runsCode)];
  });
}

function mayRewrite([pattern = '', ...attributes]: readonly string[]): boolean {
  return pattern.includes('[attr]') || !attributes.every((each) => HARMLESS.test(each));
}

/** Gives a test of whether a file may be checked out with other line ends than before. */
export function lineEndsChanged(before: VersionedTree, after: VersionedTree): (path: string) => boolean {
  const setsLineEnds = (attribute: string): boolean => SETS_LINE_ENDS.test(attribute);
  const [old, now] = [rulesOf(before, setsLineEnds), rulesOf(after, setsLineEnds)];
  return (path) => {
    const [was, is] = [old(path), now(path)];
    if (was.join('\n') === is.join('\n')) return is.includes(TOO_MANY);
    // Among rules that ask for nothing but LF, only the loss of one can do harm.
    const lost = missingFrom(is, was).filter((rule) => rule.includes(' eol=lf'));
    return lost.length > 0 || ![...was, ...is].every((rule) => KEEPS_LF.test(rule));
  };
}

/** A filter such as Git LFS stores something other than what hosts read, so comparing what is stored proves nothing. */
export function filteredFiles(paths: readonly string[], tree: VersionedTree): Item[] {
  const macros = linesIn(tree, '/')
    .filter(
      ([pattern = '', ...attributes]) => pattern.startsWith('[attr]') && mayRewrite(['', ...attributes]),
    )
    .map(([pattern = '']) => pattern.slice('[attr]'.length));
  const isMacro = new Set(macros);
  const filtersOf = rulesOf(tree, (attribute) => FILTERS.test(attribute) || isMacro.has(attribute));
  const sentence = [
    'A checkout filters or re-encodes this file, so hosts may read other text than was compared.',
  ];
  return paths
    .filter((path) => filtersOf(path).length > 0)
    .map((path) => forReview(path, sentence, RISK.unjudged));
}

/** Gives, for a path, the lines that may match it and set a wanted attribute, in the order in which git applies them. */
function rulesOf(tree: VersionedTree, isWanted: (attribute: string) => boolean): (path: string) => string[] {
  const byFolder = new Map<string, string[][]>();
  const rulesIn = (folder: string): string[][] =>
    linesIn(tree, folder)
      .map(([pattern = '', ...attributes]) => [pattern, ...attributes.filter(isWanted)])
      .filter(({ length }) => length > 1);

  return (path) => {
    const found: string[][] = [];
    for (let folder = path; folder !== '/'; ) {
      folder = parentPath(folder);
      const [rules, below] = [byFolder.get(folder) ?? rulesIn(folder), pathBelow(folder, path)];
      byFolder.set(folder, rules);
      const matching =
        rules.length > MAX_MATCHED_LINES
          ? [[TOO_MANY]]
          : rules.filter(([pattern = '']) => mayMatchGitPattern(pattern, below));
      found.unshift(matching.map((words) => words.join(' ')));
    }
    return found.flat();
  };
}

/** On macOS and Windows, git finds the file under any spelling of its name. */
function linesIn(tree: VersionedTree, folder: string): string[][] {
  const entries = tree.list(folder);
  const names = entries.ok ? [...entries.value.keys()].filter(isAttributesFile).sort() : [];
  return names.flatMap((name) => linesOf(tree, childPath(folder, name)));
}
