import { fillRecipe } from '../../src/ci/recipes.js';

export const COMMIT = '0123456789abcdef0123456789abcdef01234567';

const filled = (forge, isProtected) =>
  fillRecipe({ forge, isProtected }).replaceAll('FULL_COMMIT_ID', COMMIT);

export const ACTION = filled('github', false);
export const PROTECTED = filled('github', true);
export const GITLAB = filled('gitlab', true);
export const GITLAB_SIMPLE = filled('gitlab', false);
