import { plural } from '../../core/diagnostics/wording.js';
import type { Fix } from '../../engine/check.js';
import type { ProjectFile } from '../../engine/discover.js';
import type { DiskProject, Note } from '../../node/project.js';
import { foreseeObstacle, replaceFile, THROUGH_LINK } from '../../trees/replace.js';

/** Without `--fix`, fixes are only counted. With `--dry-run` they are shown. */
export type FixMode = 'count' | 'show' | 'write';

/** Takes the fixes that a check finds, one file at a time, and keeps none of their text. */
export class Fixer {
  /** Why some files are left as they were. */
  readonly notes: Note[] = [];
  readonly #project: DiskProject;
  readonly #mode: FixMode;
  readonly #show: ((source: string, fix: Fix) => void) | undefined;
  /** How many findings each file's fix removes, by the file's source. */
  readonly #counts = new Map<string, number>();

  constructor(project: DiskProject, mode: FixMode, show?: (source: string, fix: Fix) => void) {
    this.#project = project;
    this.#mode = mode;
    this.#show = show;
  }

  /** Tells whether the file was written. */
  take({ path, links }: ProjectFile, fix: Fix): boolean {
    const { cwd, sourceOf } = this.#project;
    const [source, isWriting] = [sourceOf(path), this.#mode === 'write'];
    // What a symlink leads to may lie outside the paths that were given, so it is never written.
    const obstacle =
      (links.length > 0 ? THROUGH_LINK : foreseeObstacle(path, cwd)) ??
      (isWriting ? replaceFile(path, Buffer.from(fix.before), fix.after, cwd) : undefined);
    if (obstacle !== undefined) {
      if (this.#mode !== 'count') this.notes.push({ source, remark: `is not fixed. ${obstacle}` });
      return false;
    }
    this.#counts.set(source, fix.count);
    this.#show?.(source, fix);
    return isWriting;
  }

  /** `shown` are the files whose findings are printed. No fix is offered for findings that are hidden. */
  summary(shown: ReadonlySet<string>): string[] {
    const counts = [...this.#counts].filter(([source]) => this.#mode !== 'count' || shown.has(source));
    if (counts.length === 0) return [];
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    const what = `${plural(total, 'problem')} in ${plural(counts.length, 'file')}`;
    const sentences = {
      count: `--fix can fix ${what}. Run with --fix --dry-run to see how.`,
      show: `--fix would fix ${what}. Nothing was written.`,
      write: `Fixed ${what}.`,
    };
    return [sentences[this.#mode]];
  }
}
