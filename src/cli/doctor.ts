import { printable } from '../core/diagnostics/format.js';
import { plural } from '../core/diagnostics/wording.js';
import { type Diagnosis, diagnose } from '../doctor/diagnose.js';
import type { Place } from '../doctor/pipeline.js';
import { Repository } from '../doctor/repository.js';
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
  else printText(asText(diagnosis));
  return diagnosis.ok ? EXIT.ok : EXIT.failed;
}

function asText({ ok, gates, findings, notSeen }: Diagnosis): string[] {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const counts = `${plural(errors, 'error')}, ${plural(findings.length - errors, 'warning')}`;
  const unread = new Set(findings.filter(({ code }) => code === 'not-verified').map(({ source }) => source));
  return [
    ...findings.flatMap(({ severity, code, message, hint, ...place }) => [
      `${placeOf(place)} ${severity} [${code}] ${message}`.trimStart(),
      `  ${printable(hint)}`,
    ]),
    ...(findings.length > 0 ? [''] : []),
    ...gates.map((gate) => {
      const who = gate.protected
        ? 'cannot edit it'
        : 'can edit it, so it binds only if a code owner must review that';
      return `The gate runs at ${placeOf(gate)}. The author of a change ${who}.`;
    }),
    ok
      ? `The gate can be trusted as far as doctor can see: ${counts}.`
      : `The gate cannot be trusted here: ${counts}.`,
    ...(unread.size > 0 ? [`Not verified: ${plural(unread.size, 'file')}.`] : []),
    'doctor cannot see:',
    ...notSeen.map((each) => `  - ${each}`),
  ];
}

function placeOf({ source = '', line }: Partial<Place>): string {
  return printable(line === undefined ? source : `${source}:${line}`);
}
