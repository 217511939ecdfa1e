// The lines that `check` prints below its findings.
import { isError } from '../../core/diagnostics/finding.js';
import { printable } from '../../core/diagnostics/format.js';
import { inWords, plural } from '../../core/diagnostics/wording.js';
import type { CheckedFile, CheckReport } from '../../engine/check.js';
import type { Role } from '../../hosts/host.js';
import { colors } from '../report/colors.js';

const NAMED_FILES = 3;

export function hostsFound(checked: readonly CheckedFile[]): string[] {
  const roles = checked.flatMap(({ file, unread }) => (unread ? [] : file.roles));
  const titles = new Set(roles.flatMap(({ host }) => host?.title ?? []));
  return titles.size === 0 ? [] : [`Found files for ${inWords([...titles].sort())}.`];
}

/** A named preset takes any folder called `agents` or `commands` for the host's, which may be wrong for docs and samples. */
export function guessedFilesLine(checked: readonly CheckedFile[]): string[] {
  const isGuessed = ({ host, home, project, kind }: Role): boolean =>
    host !== undefined && !home && !project && (kind === 'agent' || kind === 'command');
  const { length } = checked.filter(
    ({ file, findings }) => findings.some(isError) && file.roles.length > 0 && file.roles.every(isGuessed),
  );
  return length === 0
    ? []
    : [
        `Of the files with errors, ${length} ${length === 1 ? 'lies' : 'lie'} in no host's folder or plugin. List what no host loads under "ignore" in the config.`,
      ];
}

export function tally({ files, findings }: CheckReport, isQuiet = false): string {
  if (files === 0) return colors.bold('No file was checked.');
  const errors = findings.filter(isError).length;
  const warnings = findings.length - errors;
  const counts = `${plural(errors, 'error')}, ${plural(warnings, 'warning')}${isQuiet && warnings > 0 ? ' (not shown)' : ''}`;
  return colors.bold(`Checked ${plural(files, 'file')}: ${findings.length === 0 ? 'no problems' : counts}.`);
}

export function notCheckedLine({ notChecked }: CheckReport): string[] {
  if (notChecked.length === 0) return [];
  const named = notChecked.slice(0, NAMED_FILES).map(({ path }) => printable(path));
  const more = notChecked.length > NAMED_FILES ? [`${notChecked.length - NAMED_FILES} more`] : [];
  return [
    `Not checked: ${plural(notChecked.length, 'file')} that a host may act on (${inWords([...named, ...more])}). --format json gives the reason for each.`,
  ];
}
