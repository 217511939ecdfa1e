import { type WorkflowRequest, workflowFor } from '../ci/workflow.js';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { cut, inWords, plural } from '../core/diagnostics/wording.js';
import { type Plan, type PlannedFile, plan } from '../node/init.js';
import { toRealTreePath } from '../trees/disk.js';
import { repositoryAround } from '../trees/git/ignored.js';
import { printText } from './output.js';

export interface InitOptions extends WorkflowRequest {
  readonly dryRun?: boolean;
}

export function init({ dryRun = false, ...request }: InitOptions): void {
  const root = repositoryAround(toRealTreePath('.'));
  if (root === undefined)
    throw new UsageError('This is not a git repository, so nothing is written. Run init inside a clone.');
  const planned = plan(root, workflowFor(root, request));
  if (!dryRun) planned.write();

  const { config, baseline, workflow, hosts } = planned;
  const report = ({ path, isKept }: PlannedFile, text = ''): string[] => [
    isKept ? `Kept ${path}, which already exists.` : `${dryRun ? 'Would write' : 'Wrote'} ${path}.`,
    ...(dryRun && text ? ['', ...text.split('\n')] : []),
  ];
  printText(
    [
      hosts.length > 0 ? `Found files for ${inWords(hosts)}.` : "Found no host's files yet.",
      ...report(config, config.isKept ? '' : config.text),
      ...(baseline ? report(baseline) : []),
      ...report(workflow, workflow.text),
      '',
      'Next steps:',
      ...nextSteps(planned).flatMap(([first, ...rest], index) => [
        `  ${index + 1}. ${first}`,
        ...rest.map((line) => `     ${line}`),
      ]),
    ].map(printable),
  );
}

/** Each step is a list of lines, which fit a terminal of 80 columns. */
function nextSteps({ config, baseline, workflow }: Plan): string[][] {
  const { forge, isProtected } = workflow;
  const branch = cut(workflow.branch);
  const steps = [
    baseline && !config.namesBaseline && [`Add "baseline": "${baseline.path}" to the config.`],
    baseline && [
      `The project has ${plural(baseline.errors, 'error')}, which a baseline hides but does not fix. See:`,
      'frontmatter-decoder check --no-baseline',
    ],
    workflow.isKept && [`Compare ${workflow.path} with what --dry-run shows.`],
    [
      `Commit these files to ${branch} before you require the gate, which blocks`,
      'any change to the config.',
    ],
    isProtected && [`Protect ${branch}, and give the workflow and the config a code owner.`],
    isProtected &&
      (forge === 'github'
        ? [
            `Create the environment "gate", limited to ${branch}, with a token that may`,
            'merge as its secret MERGE_TOKEN.',
          ]
        : ['Store a token that may merge as the masked, protected variable GATE_TOKEN.']),
    isProtected
      ? ['Run frontmatter-decoder doctor.']
      : [
          'A change can edit this workflow, so it only advises. If strangers',
          'contribute, run frontmatter-decoder init --protected.',
        ],
  ];
  return steps.filter((step) => Array.isArray(step));
}
