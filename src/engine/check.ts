import type { Fault } from '../core/diagnostics/fault.js';
import type { Finding } from '../core/diagnostics/finding.js';
import { capabilitiesOf } from '../hosts/capabilities.js';
import type { Reading } from '../hosts/reader.js';
import type { Name } from '../hosts/rule.js';
import type { ProjectFile } from './discover.js';
import { reportedFaults } from './faults.js';
import { toFindings } from './findings.js';
import { goneFrom, readFixed } from './fix.js';
import { faultsAcrossFiles, namesIn } from './names.js';
import type { Policy } from './policy.js';
import type { Project } from './project.js';
import { readFile } from './read.js';

/** What `check --format json` prints. */
export interface CheckReport {
  /** How many files were checked. */
  readonly files: number;
  readonly findings: readonly Finding[];
  /** The files that a host may act on, and that we have no reader for. "No problems" says nothing about them. */
  readonly notChecked: readonly NotChecked[];
}

export interface NotChecked {
  readonly path: string;
  readonly reason: string;
  /** Present if the file was checked for other hosts, and only these read it in a way that we do not. */
  readonly hosts?: readonly string[];
}

export interface CheckedFile {
  readonly file: ProjectFile;
  readonly source: string;
  readonly findings: readonly Finding[];
  readonly unread?: Omit<NotChecked, 'path'> | undefined;
}

export interface Fix {
  readonly before: string;
  readonly after: string;
  readonly readings: { readonly before: readonly Reading[]; readonly after: readonly Reading[] };
  /** How many findings it removes. */
  readonly count: number;
}

export interface CheckOptions {
  /** May add to a file's findings while its readings are at hand, as an excerpt does. */
  readonly annotate?:
    | ((findings: readonly Finding[], readings: readonly Reading[]) => readonly Finding[])
    | undefined;
  /** Is called for each file that can be fixed, and returns whether it wrote the fix. */
  readonly onFix?: (file: ProjectFile, fix: Fix) => boolean;
  /** Is called before each file is read. */
  readonly onFile?: (index: number) => void;
}

export function checkAll(project: Project, options: CheckOptions = {}): CheckedFile[] {
  const { tree, policy } = project;
  const names: Name[] = [];
  const checked = project.files.flatMap((file, index) => {
    options.onFile?.(index);
    return checkFile(file, project, options, names) ?? [];
  });

  let all: readonly Name[] | undefined;
  const namesOf = (file: ProjectFile): Name[] =>
    readFile(tree, file).flatMap((reading) => namesIn(reading, project.sourceOf(file.path)));
  const allNames = (): readonly Name[] =>
    (all ??= names.concat(project.otherFiles?.().flatMap(namesOf) ?? []));
  const across = faultsAcrossFiles(names, allNames, policy.levels);
  // No text is kept in memory, so the few files that a rule across files objects to are read again.
  return checked.map((outcome) => {
    const more = across.get(outcome.source);
    return (more && checkFile(outcome.file, project, { annotate: options.annotate }, [], more)) ?? outcome;
  });
}

export function toReport(checked: readonly CheckedFile[]): CheckReport {
  const notChecked = checked.flatMap(({ source: path, unread }) => (unread ? { path, ...unread } : []));
  return {
    files: checked.length - notChecked.filter(({ hosts }) => !hosts).length,
    findings: checked.flatMap(({ findings }) => findings),
    notChecked,
  };
}

/** Adds the file's names to `names`. `more` is what the rules across files found. */
function checkFile(
  file: ProjectFile,
  project: Project,
  options: CheckOptions,
  names: Name[],
  more: readonly Fault[] = [],
): CheckedFile | undefined {
  const { tree, policy } = project;
  const source = project.sourceOf(file.path);
  if (file.kind === 'folder')
    return { file, source, findings: toFindings(source, '', file.fault ? [file.fault] : []) };

  let readings: readonly Reading[] = readFile(tree, file);
  const [first] = readings;
  if (!first) return undefined;
  let faults = faultsOfFile(file, readings, policy, more);

  const after = options.onFix ? readFixed(readings, faults) : [];
  if (after[0]) {
    const remaining = reportedFaults(after, policy.levels);
    const count = goneFrom(faults, remaining).length;
    if (
      options.onFix?.(file, {
        before: first.text,
        after: after[0].text,
        readings: { before: readings, after },
        count,
      })
    )
      [readings, faults] = [after, remaining];
  }

  for (const reading of readings) for (const name of namesIn(reading, source)) names.push(name);
  const text = readings[0]?.text ?? '';
  const findings = toFindings(source, text, faults);
  const unread = unreadPartOf(readings, faults);
  return { file, source, findings: options.annotate?.(findings, readings) ?? findings, unread };
}

export function faultsOfFile(
  { path }: ProjectFile,
  readings: readonly Reading[],
  policy: Policy,
  more: readonly Fault[] = [],
): Fault[] {
  const faults = reportedFaults(readings, policy.levels, more);
  if (faults.length === 0 || !policy.ignores(path)) return faults;
  // The config ignores this manifest. A fault that hides which files its plugin loads is still reported.
  const hidesFiles = ({ field, loses }: Fault): boolean =>
    loses === 'file' &&
    (field === undefined || /^(plugins(\.|$))?(skills|commands|agents|source|$)/.test(field));
  return faults.filter(hidesFiles);
}

function unreadPartOf(readings: readonly Reading[], faults: readonly Fault[]): CheckedFile['unread'] {
  const unread = readings.filter((reading) => reasonNotToCheck(reading) !== undefined);
  const reason = unread[0] && reasonNotToCheck(unread[0]);
  if (reason === undefined) return undefined;
  const isWhole = readings.every((reading) => unread.includes(reading) || reading.role.kind === 'unread');
  if (isWhole) return faults.length === 0 ? { reason } : undefined;
  return { reason, hosts: [...new Set(unread.flatMap(({ role }) => role.host?.name ?? []))] };
}

function reasonNotToCheck(reading: Reading): string | undefined {
  const { kind, skipped, reader } = reading.role;
  if (skipped) return undefined;
  if (kind !== 'unread') return reader.notChecked?.(reading);
  const unread = capabilitiesOf(reading).find((each) => each.kind === 'unread');
  return unread && `It ${unread.does}.`;
}
