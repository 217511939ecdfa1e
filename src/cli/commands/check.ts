import { type Command, Option } from 'commander';
import type { CheckOptions } from '../check/run.js';
import {
  configOption,
  examples,
  excerptOption,
  formatOption,
  noExcerptOption,
  presetOption,
  profileOption,
} from './options.js';

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('find mistakes that make a host ignore a restriction or skip a file')
    .argument('[paths...]', 'files, folders or globs', ['.'])
    .addOption(profileOption())
    .addOption(presetOption())
    .addOption(configOption())
    .addOption(formatOption())
    .option('--strict', 'fail on warnings too')
    .addOption(new Option('--quiet', 'show errors only').conflicts('strict'))
    .addOption(excerptOption())
    .addOption(noExcerptOption())
    .option('--fix', 'add missing quotes and repair --- lines, in place')
    .option('--dry-run', 'with --fix: print a diff, and write nothing')
    .option('--baseline <file>', 'hide the known findings that this file records')
    .option('--no-baseline', "show the findings that the config's baseline hides")
    .option('--update-baseline', 'write the current findings to the baseline')
    .option('--ignore-unmatched', 'do not fail if the paths hold nothing to check')
    .addHelpText('after', '\nExit codes: 0 no errors, 1 errors, 2 cannot run or nothing to check.')
    .addHelpText(
      'after',
      examples(
        'check',
        'check --preset claude,codex --quiet',
        'check --profile claude-agent team/agents',
        'check --preset claude --fix --dry-run',
        'check --baseline frontmatter.baseline.json --update-baseline',
        "check --preset agentskills --format sarif 'skills/**' > findings.sarif",
      ),
    )
    .action(async (paths: string[], options: CheckOptions) => {
      const { check } = await import('../check/run.js');
      process.exitCode = await check(paths, options);
    });
}
