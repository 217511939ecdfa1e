// Vouches for the gate only where a workflow is one of our recipes. Other workflows are not judged, since the
// author of a change could add one anyway.
import type { Severity } from '../core/diagnostics/fault.js';
import { CONFIG_FILE } from '../engine/policy.js';
import { withoutOwner } from './code-owners.js';
import { firstDifference } from './compare.js';
import { type Forge, GITHUB_WORKFLOWS, GITLAB_PIPELINE } from './recipes.js';
import type { Repository } from './repository.js';

export interface Diagnosis {
  /** There is no error. */
  readonly ok: boolean;
  readonly gates: readonly Gate[];
  readonly findings: readonly Problem[];
  readonly notSeen: readonly string[];
}

export interface Gate {
  readonly source: string;
  /** The author of a change cannot edit its run. */
  readonly protected: boolean;
}

export interface Problem {
  readonly code: 'no-gate' | 'not-verified' | 'no-code-owner';
  readonly severity: Severity;
  readonly source?: string;
  readonly line?: number;
  readonly message: string;
  readonly hint: string;
}

const NOT_SEEN = [
  'branch protection: whether the check and reviews by code owners are required, and who may bypass them',
  "the forge's settings: who can read secrets, and whether the code owners exist",
  'what the pinned commit holds, and whether the workflow names the right repository and branch',
  'what your other workflows do. Check those with zizmor',
];

const NO_GATE: Problem = {
  code: 'no-gate',
  severity: 'error',
  message: 'No workflow runs the gate.',
  hint: 'Run "frontmatter-decoder init --protected" to write one.',
};

/** Each protected recipe has words that the simple one lacks. They only choose what to compare with. */
const SIGNS_OF_PROTECTED = { github: /(pull_request_target|judge)["']?:/, gitlab: /authority-gate["']?:/ };

export function diagnose(repository: Repository): Diagnosis {
  const listed = repository.list(GITHUB_WORKFLOWS);
  const outcomes = [
    ...(listed.ok
      ? listed.value
          .filter((path) => /\.ya?ml$/.test(path))
          .flatMap((path) => examine(repository, path, 'github'))
      : [unreadable(GITHUB_WORKFLOWS, listed.faults[0].expected)]),
    ...(repository.has(GITLAB_PIPELINE) ? examine(repository, GITLAB_PIPELINE, 'gitlab') : []),
  ];
  const gates = outcomes.filter((each) => 'protected' in each);
  const errors = outcomes.length === 0 ? [NO_GATE] : outcomes.filter((each) => 'code' in each);
  return {
    ok: errors.length === 0,
    gates,
    findings: [...errors, ...missingOwners(gates, repository)],
    notSeen: NOT_SEEN,
  };
}

function examine(repository: Repository, source: string, forge: Forge): (Gate | Problem)[] {
  const text = repository.read(source);
  if (!text.ok) return [unreadable(source, text.faults[0].expected)];
  if (!/frontmatter-decoder/i.test(text.value)) return [];

  const recipe = { forge, isProtected: SIGNS_OF_PROTECTED[forge].test(text.value) };
  const difference = firstDifference(text.value, recipe);
  if (!difference) return [{ source, protected: recipe.isProtected }];
  const command = `init${recipe.isProtected ? ' --protected' : ''} --dry-run`;
  return [
    {
      code: 'not-verified',
      severity: 'error',
      source,
      line: difference.line,
      message: `This workflow differs from the recipe, so doctor cannot tell what it does. It expected ${difference.expected}.`,
      hint: `"frontmatter-decoder ${command}" shows the recipe.`,
    },
  ];
}

function unreadable(source: string, expected: string): Problem {
  return {
    code: 'not-verified',
    severity: 'error',
    source,
    message: `This cannot be read, and may run the gate. doctor expected ${expected}.`,
    hint: 'Repair it, or remove it.',
  };
}

function missingOwners(gates: readonly Gate[], repository: Repository): Problem[] {
  const workflows = gates.map(({ source }) => source);
  if (workflows.length === 0) return [];
  const files = [...workflows, ...(repository.has(CONFIG_FILE) ? [CONFIG_FILE] : [])];
  return withoutOwner(repository, workflows[0] === GITLAB_PIPELINE ? 'gitlab' : 'github', files).map(
    (source) => ({
      code: 'no-code-owner',
      severity: 'warning',
      source,
      message: 'The gate depends on this file, and it has no code owner.',
      hint: "Give it an owner in CODEOWNERS, and require that owner's review on the protected branch.",
    }),
  );
}
