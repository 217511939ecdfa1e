// Chooses the recipe for a repository, and fills it in.
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { cut } from '../core/diagnostics/wording.js';
import { childPath } from '../core/file-tree.js';
import { tryGit } from '../trees/git/git.js';
import { isMissing } from '../trees/places.js';
import {
  type Forge,
  fillRecipe,
  GITLAB_PIPELINE,
  isPlainBranch,
  namesBranch,
  pathOf,
  type Recipe,
} from './recipes.js';
import { installedFrom, parseTool, type Tool } from './tool.js';

export interface WorkflowRequest {
  readonly protected?: boolean;
  readonly forge?: Forge;
  readonly tool?: string;
}

export interface Workflow extends Recipe {
  readonly path: string;
  readonly text: string;
  /** The repository's default branch. */
  readonly branch: string;
}

export function workflowFor(root: string, request: WorkflowRequest): Workflow {
  const recipe = { forge: request.forge ?? guessForge(root), isProtected: request.protected ?? false };
  const tool = toolFor(recipe, request.tool);
  const branch = defaultBranch(root);
  if (namesBranch(recipe) && !isPlainBranch(branch)) {
    throw new UsageError(
      `The name of the default branch, ${printable(cut(branch))}, cannot stand safely in a workflow. Use letters, digits and _ . / - only.`,
    );
  }
  return { ...recipe, path: pathOf(recipe), text: fillRecipe(recipe, { tool, branch }), branch };
}

function toolFor({ forge, isProtected }: Recipe, given: string | undefined): Tool {
  const tool = parseTool(given ?? installedFrom() ?? '', `${forge}.com`);
  // `uses:` can only name a repository on GitHub, whereas npm installs from anywhere.
  const needsGitHub = forge === 'github' && !isProtected;
  if (tool && (!needsGitHub || tool.host === 'github.com')) return tool;
  const problem =
    given === undefined ? `This copy was not installed from ${forge}.com.` : '--tool cannot be used.';
  throw new UsageError(
    `${problem} Pass --tool OWNER/REPO@COMMIT: a copy of frontmatter-decoder on ${forge}.com, and a full commit ID of it.`,
  );
}

function guessForge(root: string): Forge {
  const remote = ask(root, 'config', '--get', 'remote.origin.url') ?? '';
  const named = /^(?:\w+:\/\/)?[^/:]*?(github|gitlab)/.exec(remote.replace(/\/\/[^/]*@/, '//'))?.[1];
  if (named) return named === 'gitlab' ? 'gitlab' : 'github';
  return isMissing(childPath(root, GITLAB_PIPELINE)) ? 'github' : 'gitlab';
}

/** A clone records its remote's default branch. Without that, a usual name is likelier than the current branch. */
function defaultBranch(root: string): string {
  return (
    ask(root, 'symbolic-ref', 'refs/remotes/origin/HEAD')?.replace('refs/remotes/origin/', '') ??
    ['main', 'master'].find((name) =>
      ask(root, 'show-ref', `refs/heads/${name}`, `refs/remotes/origin/${name}`),
    ) ??
    ask(root, 'symbolic-ref', 'HEAD')?.replace('refs/heads/', '') ??
    'main'
  );
}

function ask(cwd: string, ...args: string[]): string | undefined {
  const output = tryGit(args, { cwd });
  return output?.ok ? output.stdout.toString().replace(/\n$/, '') : undefined;
}
