import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Level } from '../../conformance/compare.js';
import { DEFAULT_SUITE, SUITES } from '../../hosts/suites.js';
import type { FuzzOptions } from '../conformance/fuzz.js';
import type { RunOptions } from '../conformance/run.js';
import { examples } from './options.js';

const LEVELS: readonly Level[] = [1, 2, 3];

const SERVE_EXAMPLES = String.raw`
Example:
  printf '%s\n' '{"id": "a", "profile": "skill", "content": "---\nname: a\n---\n"}' |
    frontmatter-decoder conformance serve`;

const LEVELS_HELP = `
Levels:
  1  verdict, metadata and body
  2  also each diagnostic's code and field
  3  also its line and column`;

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
      const { serveConformance } = await import('../conformance/serve.js');
      await serveConformance();
    });

  addTester(conformance, 'run')
    .description('run the conformance cases against an implementation')
    .option('--filter <text>', 'run only the cases whose id holds this text')
    .option('--expect <file>', 'the known failures, one id a line')
    .addHelpText(
      'after',
      examples(
        'conformance run -- ./my-decoder',
        'conformance run --suite structure --level 1 -- python3 adapter.py',
        'conformance run --expect known-failures.txt -- ./my-decoder',
      ),
    )
    .action(async (command: string[], options: RunOptions) => {
      const { runConformance } = await import('../conformance/run.js');
      process.exitCode = await runConformance(command, options);
    });

  addTester(conformance, 'fuzz')
    .description('try generated and mutated files on an implementation, and shrink what differs')
    .option('--seconds <number>', 'how long to search', wholeNumber('seconds', 1, 31_536_000), 60)
    .option('--seed <number>', 'fixes the files (default: random)', wholeNumber('', 0, 2 ** 32 - 1))
    .option('--expect <file>', 'the known kinds of difference, one a line')
    .addHelpText(
      'after',
      examples(
        'conformance fuzz -- ./my-decoder',
        'conformance fuzz --expect known-kinds.txt -- ./my-decoder',
        'conformance fuzz --suite structure --level 1 --seconds 10 --seed 1 -- python3 adapter.py',
      ),
    )
    .action(async (command: string[], options: FuzzOptions) => {
      const { fuzzConformance } = await import('../conformance/fuzz.js');
      process.exitCode = await fuzzConformance(command, options);
    });
}

/** Adds a subcommand that sends files to another program, with the options that `run` and `fuzz` share. */
function addTester(conformance: Command, name: string): Command {
  const suites = Object.keys(SUITES);
  return conformance
    .command(name)
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the program that speaks the protocol, and its arguments')
    .addOption(new Option('--suite <name>', 'what to judge it as').choices(suites).default(DEFAULT_SUITE))
    .option('--level <level>', 'how much to compare: 1, 2 or 3', parseLevel, 3)
    .option(
      '--timeout <ms>',
      'time limit for each file, start-up included',
      wholeNumber('milliseconds', 1, 3_600_000),
      5000,
    )
    .addOption(new Option('--format <format>', 'how to report').choices(['text', 'json']).default('text'))
    .addHelpText('after', LEVELS_HELP);
}

function parseLevel(text: string): Level {
  const level = LEVELS.find((known) => String(known) === text);
  if (!level) throw new InvalidArgumentError('Give 1, 2 or 3.');
  return level;
}

function wholeNumber(unit: string, least: number, most: number): (text: string) => number {
  return (text) => {
    const number = text.trim() === '' ? Number.NaN : Number(text);
    if (Number.isInteger(number) && number >= least && number <= most) return number;
    throw new InvalidArgumentError(`Give a whole number${unit && ` of ${unit}`} from ${least} to ${most}.`);
  };
}
