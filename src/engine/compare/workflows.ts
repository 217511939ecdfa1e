// A workflow can switch the gate off, or run a host with any authority, and we do not read what it says.
import { MAX_JSON_BYTES } from '../../core/file-limits.js';
import { contentOf, textIn, type VersionedTree } from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { HOSTS } from '../../hosts/hosts.js';
import { type ChangedFile, forReview } from './change.js';

/** Each system of CI has its own place, so any YAML file counts whose path speaks of one. */
const WORKFLOW =
  /\b(workflows|actions?|pipelines?|ci|gitlab|circleci|buildkite|woodpecker|drone|travis)\b.*\.ya?ml$|\/jenkinsfile$/s;

/** The command itself, the Action's input, or the command's options after a name that a variable holds. */
const THIS_TOOL = /frontmatter-decoder|command["']?:\s*["']?gate|gate\s+--(base|head)/;

export function isWorkflow(path: string): boolean {
  return WORKFLOW.test(foldName(path));
}

/** It is empty for a file that is not there, and `undefined` for one that cannot be read. */
export function textOfWorkflow(tree: VersionedTree, path: string): string | undefined {
  const file = tree.resolve(path);
  return file.kind === 'file' ? textIn(contentOf(tree, file, MAX_JSON_BYTES)) : '';
}

export function changedWorkflows(
  changed: ReadonlySet<string>,
  ...trees: readonly VersionedTree[]
): ChangedFile[] {
  const matters = (text: string | undefined): boolean =>
    text === undefined || THIS_TOOL.test(text) || namesHost(text);
  return [...changed]
    .filter((path) => isWorkflow(path) && trees.some((tree) => matters(textOfWorkflow(tree, path))))
    .map((path) => forReview(path, { code: 'workflow' }));
}

/** A program counts as a whole word, or at the end of a path. A folder or a branch that has its name does not. */
function namesHost(text: string): boolean {
  const words = new Set(text.match(/[\w@./-]+/g)?.map((word) => word.replace(/(?<=.)@.*|\.(exe|cmd)$/, '')));
  const lowerCase = text.toLowerCase();
  return HOSTS.some(
    ({ inWorkflows }) =>
      inWorkflows?.actions.some((action) => lowerCase.includes(action)) ||
      inWorkflows?.programs.some((name) =>
        [...words].some((word) => word === name || word.endsWith(`/${name}`)),
      ),
  );
}
