import { type GateRequest, judgeCommits } from '../node/gate.js';
import { hasUncommittedChanges } from '../trees/git/git.js';
import { printVerdict, type VerdictOptions } from './verdict.js';

export type GateOptions = GateRequest & VerdictOptions;

export function gate(options: GateOptions): number {
  return printVerdict(judgeCommits(options), options, options.head === 'HEAD' && hasUncommittedChanges());
}
