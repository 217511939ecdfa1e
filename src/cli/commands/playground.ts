import type { Command } from 'commander';
import { examples } from './options.js';

export function addPlaygroundCommand(program: Command): void {
  program
    .command('playground')
    .description('write one HTML file that tries a header, inspects a plugin or compares two, offline')
    .argument('[file]', 'where to write it', 'playground.html')
    .addHelpText('after', examples('playground', 'playground site/index.html'))
    .action(async (file: string) => {
      const { playground } = await import('../playground.js');
      playground(file);
    });
}
