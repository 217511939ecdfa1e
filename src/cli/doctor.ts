import { type Diagnosis, diagnose } from '../ci/diagnose.js';
import { Repository } from '../ci/repository.js';
import { printable } from '../core/diagnostics/format.js';
import { diskTree, toTreePath } from '../trees/disk.js';
import { repositoryAround } from '../trees/git/ignored.js';
import { EXIT, printJson, printText } from './output.js';

export interface DoctorOptions {
  readonly format: 'text' | 'json';
}

export function doctor({ format }: DoctorOptions): number {
  const root = repositoryAround(toTreePath('.')) ?? toTreePath('.');
  const diagnosis = diagnose(new Repository(diskTree([root]), root));
  if (format === 'json') printJson(diagnosis);
  else printText(asText(diagnosis).map(printable));
  return diagnosis.ok ? EXIT.ok : EXIT.failed;
}

function asText({ ok, gates, findings, notSeen }: Diagnosis): string[] {
  const lines = [
    ...findings.flatMap(({ source, line, severity, code, message, hint }) => [
      `${[source, line].filter(Boolean).join(':')} ${severity} [${code}] ${message}`.trimStart(),
      `  ${hint}`,
    ]),
    ...(findings.length > 0 ? [''] : []),
    ...gates.map((gate) =>
      gate.protected
        ? `${gate.source} is the protected workflow.`
        : `${gate.source} is the simple workflow. A change can edit it, so it only advises.`,
    ),
  ];
  if (!ok) return [...lines, 'doctor cannot vouch for the gate here.'];
  if (!gates.some((gate) => gate.protected))
    return [...lines, 'For a gate that binds, run "frontmatter-decoder init --protected".'];
  return [
    ...lines,
    'The gate can be trusted as far as doctor can see. It cannot see:',
    ...notSeen.map((each) => `  - ${each}`),
  ];
}
