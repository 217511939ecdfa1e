import { type Command, Option } from 'commander';
import { examples } from './options.js';

export function addLspCommand(program: Command): void {
  program
    .command('lsp')
    .description('serve findings, fixes, completion and hover to an editor')
    .option('--stdio', 'talk over standard input and output, which is the only way')
    // The protocol recommends that editors pass it, and the server's library reads it.
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .addHelpText('after', examples('lsp --stdio'))
    .action(async () => {
      await import('../../lsp/main.js');
    });
}
