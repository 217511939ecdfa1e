import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Level } from '../../conformance/compare.js';
import type { RunOptions } from '../conformance.js';

const LEVELS: readonly Level[] = [1, 2, 3];
const MAX_TIMEOUT_MS = 3_600_000;

const SERVE_EXAMPLES = String.raw`
Example:
  printf '%s\n' '{"id": "a", "profile": "skill", "content": "---\nname: a\n---\n"}' |
    frontmatter-decoder conformance serve`;

const RUN_EXAMPLES = `
Levels:
  1  verdict, metadata and body
  2  also each diagnostic's code and field
  3  also its line and column

Examples:
  frontmatter-decoder conformance run -- ./my-decoder
  frontmatter-decoder conformance run --level 1 --filter envelope/ -- python3 adapter.py
  frontmatter-decoder conformance run --format json -- frontmatter-decoder conformance serve`;

export function addConformanceCommand(program: Command): void {
  const conformance = program
    .command('conformance')
    .description('test another implementation against this one');

  conformance
    .command('serve')
    .description(
      'answer requests as the reference implementation, in JSON Lines on standard input and output',
    )
    .addHelpText('after', SERVE_EXAMPLES)
    .action(async () => {
      const { serveConformance } = await import('../conformance.js');
      await serveConformance();
    });

  conformance
    .command('run')
    .description('run the conformance cases against an implementation')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the program that speaks the protocol, and its arguments')
    .option('--level <level>', 'how much to compare: 1, 2 or 3', parseLevel, 3)
    .option('--filter <text>', 'run only the cases whose id holds this text')
    .option('--timeout <ms>', 'time limit for each case, start-up included', parseTimeout, 5000)
    .addOption(new Option('--format <format>', 'how to report').choices(['text', 'json']).default('text'))
    .addHelpText('after', RUN_EXAMPLES)
    .action(async (command: string[], options: RunOptions) => {
      const { runConformance } = await import('../conformance.js');
      process.exitCode = await runConformance(command, options);
    });
}

function parseLevel(text: string): Level {
  const level = LEVELS.find((known) => String(known) === text);
  if (!level) throw new InvalidArgumentError('Give 1, 2 or 3.');
  return level;
}

function parseTimeout(text: string): number {
  const ms = Number(text);
  if (Number.isInteger(ms) && ms >= 1 && ms <= MAX_TIMEOUT_MS) return ms;
  throw new InvalidArgumentError(`Give a whole number of milliseconds from 1 to ${MAX_TIMEOUT_MS}.`);
}
