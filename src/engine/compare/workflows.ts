// A change to a workflow that runs the gate can switch the gate off.
import { plainValue, valueAt } from '../../authority/values.js';
import { MAX_JSON_BYTES } from '../../core/file-limits.js';
import { contentOf, joinPath, textIn, type VersionedTree } from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { parseJson } from '../../core/json.js';
import { forReview, type Item, RISK } from './review.js';

const WORKFLOW = /^\/(\.(github|gitea|forgejo)\/(workflows|actions)\/.*|\.gitlab-ci|\.gitlab\/.*)\.ya?ml$/s;

/** The command itself, the Action's input, or the command's options after a name that a variable holds. */
const CALLS_TOOL = /frontmatter-decoder|command["']?:\s*["']?gate|gate\s+--(base|head)/;

/** Another workflow or a shell script. A file with no ending may be one, and a folder may be an action. */
const CALLABLE = /\.(ya?ml|sh|bash)$|\/[^./]+$/;

/** The most that is read for all the workflows of one change. Past that, each is taken to run the gate. */
const MAX_FOLLOWED_BYTES = 16 * MAX_JSON_BYTES;

/** Opening a file takes time, however short it is. */
const BYTES_PER_FILE = 4096;

const SENTENCE = 'This workflow runs the gate, so a change to it can switch the gate off.';

export function changedWorkflows(changed: ReadonlySet<string>, ...trees: readonly VersionedTree[]): Item[] {
  const budget = { bytes: MAX_FOLLOWED_BYTES };
  return [...changed]
    .filter((path) => WORKFLOW.test(foldName(path)) && trees.some((tree) => runsGate(tree, path, budget)))
    .map((path) => forReview(path, [SENTENCE], RISK.unjudged));
}

/** Whether the workflow runs the gate, by itself or through the repository's own workflows, actions, shell scripts and package.json scripts. */
function runsGate(tree: VersionedTree, workflow: string, budget: { bytes: number }): boolean {
  if (budget.bytes < 0) return true;
  const textAt = (path: string): string | undefined => {
    const file = tree.resolve(path);
    if (file.kind !== 'file') return '';
    const text = textIn(contentOf(tree, file, MAX_JSON_BYTES));
    budget.bytes -= (text?.length ?? 0) + BYTES_PER_FILE;
    return text;
  };
  const [first, manifest = ''] = [textAt(workflow), textAt('/package.json')];
  if (first === undefined) return true;
  const { root } = parseJson(manifest);
  const scripts = root && valueAt(plainValue(root), 'scripts');

  const [texts, words] = [new Set([first]), new Set<string>()];
  for (const text of texts) {
    for (const word of text.split(/[\s"'`;|&(),=]+/)) {
      if (words.size === words.add(word).size) continue;
      // A path may start with a variable for the workspace, or with what is left of `${{ github.workspace }}`.
      const path = joinPath('/', word.replace(/^\$\{?\w+\}?|^\}\}/, ''));
      const files = CALLABLE.test(word) ? [path, `${path}/action.yml`, `${path}/action.yaml`] : [];
      for (const called of [valueAt(scripts, word), ...files.map(textAt)])
        if (typeof called === 'string') texts.add(called);
      if (budget.bytes < 0) return true;
    }
  }
  return [/\bgate\b/, CALLS_TOOL].every((pattern) => [...texts].some((text) => pattern.test(text)));
}
