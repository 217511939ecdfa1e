import { type DiffRequest, judgeFolders } from '../node/diff.js';
import { showsExcerpts } from './report/terminal.js';
import { printVerdict, type VerdictOptions } from './verdict.js';

export type DiffOptions = DiffRequest & VerdictOptions;

export function diff(before: string, after: string, options: DiffOptions): number {
  return printVerdict(judgeFolders(before, after, { ...options, excerpt: showsExcerpts(options) }), options);
}
