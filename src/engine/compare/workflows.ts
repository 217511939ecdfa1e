// A change to a workflow that runs the gate can switch the gate off.
import { MAX_JSON_BYTES } from '../../core/file-limits.js';
import { contentOf, textIn, type VersionedTree } from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { forReview, type Item, RISK } from './review.js';

const WORKFLOW = /^\/(\.(github|gitea|forgejo)\/(workflows|actions)\/.*|\.gitlab-ci|\.gitlab\/.*)\.ya?ml$/s;

/** The command itself, the Action's input, or the command's options after a name that a variable holds. */
const CALLS_TOOL = /frontmatter-decoder|command["']?:\s*["']?gate|gate\s+--(base|head)/;

const SENTENCE = 'This workflow runs the gate, so a change to it can switch the gate off.';

export function changedWorkflows(changed: ReadonlySet<string>, ...trees: readonly VersionedTree[]): Item[] {
  return [...changed]
    .filter((path) => WORKFLOW.test(foldName(path)) && trees.some((tree) => runsGate(tree, path)))
    .map((path) => forReview(path, [SENTENCE], RISK.unjudged));
}

function runsGate(tree: VersionedTree, path: string): boolean {
  const file = tree.resolve(path);
  if (file.kind !== 'file') return false;
  const text = textIn(contentOf(tree, file, MAX_JSON_BYTES));
  return text === undefined || (/\bgate\b/.test(text) && CALLS_TOOL.test(text));
}
