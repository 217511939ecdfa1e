import { type Command, Option } from 'commander';
import type { ListOptions } from '../list.js';
import { configOption, examples, presetOption, profileOption } from './options.js';

export function addListCommand(program: Command): void {
  program
    .command('list')
    .description('show what a project or a plugin may do, the riskiest first')
    .argument('[paths...]', 'files, folders or globs', ['.'])
    .option('--tool <name>', 'show only what can use, pre-approves or denies this tool')
    .option('--all', 'show everything, not only what fits in 100 lines')
    .addOption(profileOption())
    .addOption(presetOption())
    .addOption(configOption())
    .addOption(
      new Option('--format <name>', 'how to print the list')
        .choices(['text', 'json', 'markdown'])
        .default('text'),
    )
    .addHelpText(
      'after',
      examples('list plugins/deploy', 'list ~/.claude', 'list --tool Bash --format markdown'),
    )
    .action(async (paths: string[], options: ListOptions) => {
      const { list } = await import('../list.js');
      process.exitCode = list(paths, options);
    });
}
