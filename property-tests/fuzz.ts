import { randomInt } from 'node:crypto';
import { Command, InvalidArgumentError, Option } from 'commander';
import { EXIT } from '../src/cli/output.js';
import type { Level } from '../src/conformance/compare.js';
import { Implementation } from '../src/conformance/implementation.js';
import { printable } from '../src/diagnostics/format.js';
import { otherDecoder } from './fuzz/other-decoder.js';
import { ownDecoder } from './fuzz/own-decoder.js';
import { describeFinding } from './fuzz/report.js';
import { type Budget, search, type Target } from './fuzz/search.js';

const REPLY_TIMEOUT_MS = 10_000;

const program = new Command('npm run fuzz --')
  .description('Decode generated and mutated files until one gives a wrong result, then shrink it.')
  .option('--seconds <number>', 'the time budget', wholeNumber, 60)
  .addOption(
    new Option('--seed <number>', 'fixes the files')
      .argParser(wholeNumber)
      .default(randomInt(2 ** 31), 'random'),
  )
  .option('--replay <index>', 'with --seed, run only this file', wholeNumber)
  .option('--against <command...>', 'test the implementation that this shell command starts')
  .addOption(
    new Option('--level <level>', 'with --against, how much to compare')
      .choices(['1', '2', '3'])
      .default('3'),
  )
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.ok : EXIT.usage))
  .parse();

const { against, level, ...budget } = program.opts<Budget & { against?: string[]; level: string }>();

if (against) await fuzzCommand(against.join(' '));
else await fuzz(ownDecoder, []);

async function fuzzCommand(command: string): Promise<void> {
  const implementation = new Implementation(['sh', '-c', command], REPLY_TIMEOUT_MS);
  try {
    const answer = await implementation.ask({ id: 'empty-file', profile: 'skill', content: '' });
    if (answer.kind !== 'reply')
      program.error(`error: the command does not answer for an empty file (${printable(answer.reason)})`);
    await fuzz(otherDecoder(implementation, Number(level) as Level), [
      '--level',
      level,
      '--against',
      command,
    ]);
  } finally {
    await implementation.close();
  }
}

async function fuzz(target: Target, targetArguments: readonly string[]): Promise<void> {
  console.log(`seed:   ${budget.seed}`);
  const { count, finding } = await search(target, budget);
  console.log(`files:  ${count}`);
  if (finding) {
    const replay = ['--seed', String(budget.seed), '--replay', String(finding.index), ...targetArguments];
    console.log(describeFinding(finding, replay).join('\n'));
    process.exitCode = EXIT.failed;
  } else {
    console.log('Nothing found.');
  }
}

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}
