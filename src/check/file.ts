import { forReport } from '../core/diagnostics/excerpt.js';
import { type Fault, FILE_START } from '../core/diagnostics/fault.js';
import { type Finding, isError, toFindings } from '../core/diagnostics/finding.js';
import { toText } from '../core/diagnostics/text.js';
import { findPair } from '../core/header/tree.js';
import { MAX_FILE_BYTES, MAX_JSON_BYTES } from '../engine/limits.js';
import { contentOf } from '../engine/tree.js';
import type { Analysis, Role } from '../hosts/host.js';
import type { Levels } from '../rules/registry.js';
import type { Loaded } from '../rules/rule.js';
import { foreseeObstacle, replaceFile, THROUGH_LINK } from '../trees/replace.js';
import { distinctRoles } from '../workspace/discover.js';
import type { Note, Project, ProjectFile } from '../workspace/project.js';
import { type Examination, examine, weigh } from './examine.js';
import { fixText, goneFrom } from './fix.js';

export interface FileOptions {
  readonly excerpt?: boolean | undefined;
  readonly fix?: boolean | undefined;
  readonly dryRun?: boolean | undefined;
}

export interface CheckedFile {
  readonly file: ProjectFile;
  /** About the file as it now stands on disk. */
  readonly findings: readonly Finding[];
  readonly loaded: readonly Loaded[];
  readonly fix?: Fix;
  readonly note?: Note;
}

export interface Fix {
  /** How many findings it removes. */
  readonly count: number;
  readonly written: boolean;
  /** In a dry run. */
  readonly rewrite?: Rewrite;
}

export interface Rewrite {
  readonly source: string;
  readonly before: string;
  readonly after: string;
}

/** What a text has to answer for in all of its roles. */
export interface Verdict {
  readonly faults: readonly Fault[];
  readonly loaded: readonly Loaded[];
}

/** Gives `undefined` for a file that is no definition in any of its roles. `more` is what rules across files found. */
export function checkText(
  source: string,
  text: string,
  roles: readonly Role[],
  levels: Levels,
  more: readonly Fault[] = [],
): Verdict | undefined {
  const examinations = distinctRoles(roles).flatMap((role) => examine(text, role, levels) ?? []);
  if (examinations.length === 0) return undefined;
  const loaded = roles.flatMap((role) => {
    const { analysis } = examinations.find((each) => each.analysis?.role.profile === role.profile) ?? {};
    return analysis ? loadedAs(source, role, analysis) : [];
  });
  const isShared = roles.some(({ host }) => host !== roles[0]?.host);
  const faults = examinations.flatMap((each) => (isShared ? namingHost(each) : each.faults));
  return { faults: weigh([...faults, ...more], levels), loaded };
}

/** Gives `undefined` for an optional file that is no definition. */
export function checkFile(
  file: ProjectFile,
  { tree, policy }: Project,
  options: FileOptions,
  more: readonly Fault[] = [],
): CheckedFile | undefined {
  const { source, roles, manifest } = file;
  const content = contentOf(tree, file, manifest ? MAX_JSON_BYTES : MAX_FILE_BYTES);
  const decoded = content.ok ? toText(content.value) : content;
  const reported = (findings: readonly Finding[], text: string | undefined): Finding[] =>
    forReport(findings, options.excerpt ? text : undefined);

  if (manifest?.declarations.ok === false) {
    const findings = manifest.declarations.diagnostics.map(
      (each): Finding => ({ severity: 'error', ...each, source }),
    );
    return { file, findings: reported(findings, decoded.ok ? decoded.value : undefined), loaded: [] };
  }
  if (!decoded.ok) return { file, findings: toFindings(source, '', decoded.faults), loaded: [] };

  const text = decoded.value;
  const outcomeOf = (checked: string, { faults, loaded }: Verdict): CheckedFile => ({
    file,
    findings: faults.length === 0 ? [] : reported(toFindings(source, checked, faults), checked),
    loaded,
  });
  const before = checkText(source, text, roles, policy.levels, more);
  if (!before) return undefined;
  const unfixed = outcomeOf(text, before);

  const fixed = before.faults.some(isError) ? fixText(text, distinctRoles(roles)) : text;
  const after = fixed === text ? undefined : checkText(source, fixed, roles, policy.levels, more);
  if (!after) return unfixed;
  // What a link leads to may lie outside the paths that were given, so it is never written.
  const foreseen = file.links.length > 0 ? THROUGH_LINK : foreseeObstacle(file.path, policy.top);
  if (foreseen) return options.fix ? leftAlone(unfixed, foreseen) : unfixed;

  const fix = { count: goneFrom(before.faults, after.faults).length, written: false };
  if (options.dryRun) return { ...unfixed, fix: { ...fix, rewrite: { source, before: text, after: fixed } } };
  if (!options.fix) return { ...unfixed, fix };
  const obstacle = replaceFile(file.path, Buffer.from(text), fixed, policy.top);
  return obstacle
    ? leftAlone(unfixed, obstacle.hint ?? '')
    : { ...outcomeOf(fixed, after), fix: { ...fix, written: true } };
}

/** Where several hosts load one file, a finding says which of them it is true of. */
function namingHost({ faults, analysis }: Examination): readonly Fault[] {
  const title = analysis?.role.host?.title;
  return title === undefined
    ? faults
    : faults.map((fault) => ({ ...fault, hint: `${fault.hint ?? ''} The host is ${title}.`.trim() }));
}

function leftAlone(unfixed: CheckedFile, reason: string): CheckedFile {
  const remark = `is left as it was: ${reason.replace(/^./, (first) => first.toLowerCase())}`;
  return { ...unfixed, note: { source: unfixed.file.source, remark } };
}

function loadedAs(source: string, { naming, skipped }: Role, { document, values }: Analysis): Loaded[] {
  const typed = typeof values.name === 'string' ? values.name : undefined;
  const name = skipped ? undefined : naming?.of(typed);
  if (!naming || name === undefined) return [];
  // The name is written in the header only if another there would change it.
  const isTyped = typed !== undefined && name !== naming.of(`other ${typed}`);
  const { start, end } = (isTyped && findPair(document.root, 'name')?.value) || FILE_START;
  return [{ source, scope: naming.scope, name, at: { start, end } }];
}
