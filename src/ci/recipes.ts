// The workflows in recipes/, which `init` writes, `doctor` compares with, and the docs show.
import { readFileSync } from 'node:fs';
import type { Tool } from './tool.js';

// This path works from src/ci/ and, once bundled, from dist/cli/.
const FOLDER = new URL('../../recipes/', import.meta.url);

export const GITHUB_WORKFLOWS = '.github/workflows';
export const GITLAB_PIPELINE = '.gitlab-ci.yml';

export type Forge = 'github' | 'gitlab';

export interface Recipe {
  readonly forge: Forge;
  /** It runs from the default branch, so the author of a change cannot edit it. */
  readonly isProtected: boolean;
}

/** What a repository fills in. A blank that is not given keeps its placeholder. */
export interface Blanks {
  readonly tool?: Tool | undefined;
  readonly branch?: string | undefined;
}

export function pathOf({ forge, isProtected }: Recipe): string {
  if (forge === 'gitlab') return GITLAB_PIPELINE;
  return `${GITHUB_WORKFLOWS}/${isProtected ? 'authority-gate' : 'frontmatter'}.yml`;
}

/** Only the protected GitHub recipe has to name the default branch. */
export function namesBranch({ forge, isProtected }: Recipe): boolean {
  return forge === 'github' && isProtected;
}

/**
 * Whether a branch's name is plain text in YAML, in a shell and in a filter of branches alike.
 * A full ref or a commit is no branch, since `actions/checkout` could be led to a pull request with one.
 */
export function isPlainBranch(name: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_./-]*$/u.test(name) && !/^refs\/|^[0-9a-f]{40,}$/i.test(name);
}

const PLACEHOLDER = /(?<=\/\/)\w+\.com(?=\/OWNER)|OWNER\/frontmatter-decoder|FULL_COMMIT_ID|\bmain\b/g;

export function fillRecipe({ forge, isProtected }: Recipe, { tool, branch }: Blanks = {}): string {
  const values: Record<string, string | undefined> = {
    [`${forge}.com`]: tool?.host,
    'OWNER/frontmatter-decoder': tool?.repository,
    FULL_COMMIT_ID: tool?.commit,
    main: branch && asString(branch),
  };
  const recipe = readFileSync(new URL(`${forge}${isProtected ? '-protected' : ''}.yml`, FOLDER), 'utf8');
  return recipe.replace(PLACEHOLDER, (placeholder) => values[placeholder] ?? placeholder);
}

/** YAML would read a branch named `1.0` or `true` as another type. The quotes mean the same in a shell. */
function asString(branch: string): string {
  return /^(\d|(true|false|null|yes|no|on|off|y|n)$)/i.test(branch) ? `"${branch}"` : branch;
}
