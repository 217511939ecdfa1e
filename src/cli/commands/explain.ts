import type { Command } from 'commander';
import { examples } from './options.js';

export function addExplainCommand(program: Command): void {
  program
    .command('explain')
    .description('say what a finding means and how to fix it, or list all codes')
    .argument('[code]', 'the word in square brackets in a finding')
    .addHelpText('after', examples('explain', 'explain denies-nothing'))
    .action(async (code: string | undefined) => {
      const { explain } = await import('../explain.js');
      explain(code);
    });
}
