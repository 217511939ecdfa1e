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

const FILE_NAME = '.gitattributes';

/** Any other attribute may be a macro for one that rewrites files. */
const HARMLESS =
  /^[-!]?(text|eol|crlf|binary|diff|merge|whitespace|delta|encoding|lockable|export-ignore|conflict-marker-size|(linguist|gitlab)-[\w-]+)(=.*)?$/;

const SETS_LINE_ENDS = /^([-!]?(eol|crlf)(=.*)?|[-!]text|binary)$/;

/** Each line is tried on each file of code. Past this many, every line is taken to match. */
const MAX_MATCHED_LINES = 200;

export function isAttributesFile(path: string): boolean {
  return foldName(nameOf(path)) === FILE_NAME;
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
export function judgeAttributes(
  source: string,
  path: string,
  before: VersionedTree,
  after: VersionedTree,
): Item[] {
  const [old = [], now = []] = [before, after].map((tree) =>
    linesOf(tree, path)
      .filter(
        ([pattern = '', ...attributes]) =>
          pattern.includes('[attr]') || !attributes.every((each) => HARMLESS.test(each)),
      )
      .map((words) => words.join(' ')),
  );
  if (old.join('\n') === now.join('\n')) return [];
  const lines = [...missingFrom(old, now), ...missingFrom(now, old)];
  const which = lines.length > 0 ? { ...listed(lines, ''), before: ': ', instead: '' } : '';
  return [
    forReview(
      source,
      say`An attribute changes that may filter or re-encode files, so a checkout may differ from what was judged${which}.`,
      RISK.runsCode,
    ),
  ];
}

/** Gives a test of whether a file may be checked out with other line ends than before. A new `eol=lf` does no harm. */
export function lineEndsChanged(before: VersionedTree, after: VersionedTree): (path: string) => boolean {
  const [old, now] = [lineEndRules(before), lineEndRules(after)];
  return (path) => {
    const [was, is] = [old(path), now(path)];
    const isAppended = was.every((rule, index) => rule === is[index]);
    return (
      !isAppended ||
      is
        .slice(was.length)
        .some((rule) => !rule.endsWith(' eol=lf') || was.some((each) => each.includes('eol=crlf')))
    );
  };
}

/** The lines about line ends that may match a file, in the order in which git applies them. */
function lineEndRules(tree: VersionedTree): (path: string) => string[] {
  const byFolder = new Map<string, string[][]>();
  const rulesIn = (folder: string): string[][] => {
    const rules =
      byFolder.get(folder) ??
      linesOf(tree, childPath(folder, FILE_NAME))
        .map(([pattern = '', ...attributes]) => [
          pattern,
          ...attributes.filter((each) => SETS_LINE_ENDS.test(each)),
        ])
        .filter(({ length }) => length > 1);
    byFolder.set(folder, rules);
    return rules;
  };
  return (path) => {
    const found: string[][] = [];
    for (let folder = path; folder !== '/'; ) {
      folder = parentPath(folder);
      const [rules, below] = [rulesIn(folder), pathBelow(folder, path)];
      const matching =
        rules.length > MAX_MATCHED_LINES
          ? rules
          : rules.filter(([pattern = '']) => mayMatchGitPattern(pattern, below));
      found.unshift(matching.map((words) => words.join(' ')));
    }
    return found.flat();
  };
}
