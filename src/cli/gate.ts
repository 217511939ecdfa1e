import { type GateRequest, judgeCommits } from '../node/gate.js';
import { hasUncommittedChanges } from '../trees/git/git.js';
import { showsExcerpts } from './report/terminal.js';
import { printVerdict, type VerdictOptions } from './verdict.js';

export type GateOptions = GateRequest & VerdictOptions;

export function gate(options: GateOptions): number {
  return printVerdict(
    judgeCommits({ ...options, excerpt: showsExcerpts(options) }),
    options,
    options.head === 'HEAD' && hasUncommittedChanges(),
  );
}
