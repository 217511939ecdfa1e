import { type Command, Option } from 'commander';
import type { ListOptions } from '../list.js';
import { configOption, examples, presetOption, profileOption } from './options.js';

export function addListCommand(program: Command): void {
  program
    .command('list')
    .description('print what a project or a plugin may do, the riskiest first')
    .argument('[paths...]', 'files, folders or globs', ['.'])
    .option('--tool <name>', 'keep those that pre-approve this tool or can use it')
    .addOption(profileOption('give every .md file this profile').conflicts('preset'))
    .addOption(presetOption('the hosts that are in use'))
    .addOption(configOption())
    .addOption(
      new Option('--format <name>', 'how to print the list')
        .choices(['text', 'json', 'markdown'])
        .default('text'),
    )
    .addHelpText('after', examples('list', 'list --tool Bash --format markdown plugins'))
    .action(async (paths: string[], options: ListOptions) => {
      const { list } = await import('../list.js');
      process.exitCode = list(paths, options);
    });
}
