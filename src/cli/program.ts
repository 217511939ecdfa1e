// Each action imports its command when it runs, so that no command pays for another's dependencies.
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { printable } from '../diagnostics/format.js';
import { addConformanceCommand } from './commands/conformance.js';
import { printText } from './output.js';

export function createProgram(): Command {
  const program = new Command('frontmatter-decoder')
    .description('Decode, check and gate the YAML frontmatter of skill, command and agent files.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      outputError: (text) => printText(text.trimEnd().split('\n').map(printable), process.stderr),
    })
    .showHelpAfterError('Add --help to see the options and some examples.');
  addConformanceCommand(program);
  return program;
}
