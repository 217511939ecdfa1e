import { plural } from '../../core/diagnostics/wording.js';
import type { Fix } from '../../engine/check.js';
import type { ProjectFile } from '../../engine/discover.js';
import type { DiskProject, Note } from '../../node/project.js';
import { foreseeObstacle, replaceFile, THROUGH_LINK } from '../../trees/replace.js';

/** Writes the fixes that a check finds, or with `mode` other than `write` only counts or shows them. */
export class Fixer {
  readonly notes: Note[] = [];
  readonly #project: DiskProject;
  readonly #mode: 'count' | 'show' | 'write';
  readonly #diffOf: ((source: string, fix: Fix) => string[]) | undefined;
  /** By source. No text of a file is kept but the lines of its diff. */
  readonly #fixes = new Map<string, { readonly count: number; readonly diff: readonly string[] }>();

  constructor(project: DiskProject, isWriting: boolean, diffOf?: (source: string, fix: Fix) => string[]) {
    this.#project = project;
    this.#mode = diffOf ? 'show' : isWriting ? 'write' : 'count';
    this.#diffOf = diffOf;
  }

  /** Tells whether the file was written. */
  take({ path, links }: ProjectFile, fix: Fix): boolean {
    const { cwd, sourceOf } = this.#project;
    const source = sourceOf(path);
    // What a symlink leads to may lie outside the paths that were given, so it is never written.
    const foreseen = links.length > 0 ? THROUGH_LINK : foreseeObstacle(path, cwd);
    const obstacle =
      foreseen ??
      (this.#mode === 'write' ? replaceFile(path, Buffer.from(fix.before), fix.after, cwd) : undefined);
    if (obstacle === undefined)
      this.#fixes.set(source, { count: fix.count, diff: this.#diffOf?.(source, fix) ?? [] });
    else if (this.#mode !== 'count')
      this.notes.push({
        source,
        remark: `is left as it was: ${obstacle.replace(/^./, (first) => first.toLowerCase())}`,
      });
    return obstacle === undefined && this.#mode === 'write';
  }

  diff(): string[] {
    return [...this.#fixes.values()].flatMap(({ diff }) => [...diff, '']);
  }

  /** `shown` are the files whose findings are printed. No fix is offered for findings that are hidden. */
  summary(shown: ReadonlySet<string>): string[] {
    const fixes = [...this.#fixes].filter(([source]) => this.#mode !== 'count' || shown.has(source));
    if (fixes.length === 0) return [];
    const total = fixes.reduce((sum, [, { count }]) => sum + count, 0);
    const what = `${plural(total, 'problem')} in ${plural(fixes.length, 'file')}`;
    const sentences = {
      count: `--fix can fix ${what}. Add --dry-run to see how.`,
      show: `--fix would fix ${what}. Nothing was written.`,
      write: `Fixed ${what}.`,
    };
    return [sentences[this.#mode]];
  }
}
