import { type Command, Option } from 'commander';
import type { CheckOptions } from '../check/run.js';
import {
  configOption,
  examples,
  excerptOption,
  formatOption,
  presetOption,
  profileOption,
} from './options.js';

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('find the restrictions that a host loses, and the files that it drops')
    .argument('[paths...]', 'files, folders or globs', ['.'])
    .addOption(profileOption('give every .md file this profile').conflicts('preset'))
    .addOption(presetOption('the hosts that are in use'))
    .addOption(configOption())
    .addOption(formatOption())
    .option('--strict', 'fail on warnings too')
    .addOption(new Option('--quiet', 'show errors only').conflicts('strict'))
    .addOption(excerptOption())
    .option('--fix', 'quote free text and tidy delimiters, in place')
    .option('--dry-run', 'with --fix: print a diff, and write nothing')
    .option('--baseline <file>', 'hide the findings that this file records')
    .option('--update-baseline', 'with --baseline: record the findings of these paths in it')
    .option('--ignore-unmatched', 'pass over paths that hold no definition, even if that is all of them')
    .addHelpText(
      'after',
      examples(
        'check --preset claude,codex',
        'check --profile agent --excerpt team/agents',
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
