import { type Command, Option } from 'commander';
import type { InitOptions } from '../init.js';
import { examples } from './options.js';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('set a repository up: write the config, a baseline if there are errors, and the workflow')
    .option('--protected', 'write the workflow that the author of a change cannot edit')
    .addOption(
      new Option(
        '--forge <name>',
        'where the repository is hosted (default: guessed from its remote)',
      ).choices(['github', 'gitlab']),
    )
    .option('--tool <owner/repo@commit>', 'where CI gets this tool (default: where it was installed from)')
    .option('--dry-run', 'show the config and the workflow, and write nothing')
    .addHelpText('after', '\nNo file is overwritten. Exit codes: 0 done, 2 cannot run.')
    .addHelpText('after', examples('init', 'init --protected --dry-run'))
    .action(async (options: InitOptions) => {
      const { init } = await import('../init.js');
      init(options);
    });
}
