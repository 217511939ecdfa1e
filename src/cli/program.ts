// Each action imports its command when it runs, so that no command pays for another's dependencies.
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { printable } from '../core/diagnostics/format.js';
import { addCheckCommand } from './commands/check.js';
import { addConformanceCommand } from './commands/conformance.js';
import { addDecodeCommand } from './commands/decode.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addExplainCommand } from './commands/explain.js';
import { addGateCommand } from './commands/gate.js';
import { addListCommand } from './commands/list.js';
import { addLspCommand } from './commands/lsp.js';
import { examples } from './commands/options.js';
import { addPrePushCommand } from './commands/pre-push.js';
import { addSchemaCommand } from './commands/schema.js';
import { printText } from './output.js';

export function createProgram(): Command {
  const program = new Command('frontmatter-decoder')
    .description('Decode, check and gate the YAML frontmatter of skill, command and agent files.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      outputError: (text) => printText(text.trimEnd().split('\n').map(printable), process.stderr),
    })
    .addHelpText(
      'after',
      examples(
        'check',
        'decode --profile skill skills/review/SKILL.md',
        'gate --base origin/main',
        'conformance run -- ./my-decoder',
      ),
    )
    .showHelpAfterError('Add --help to see the options and some examples.');
  addDecodeCommand(program);
  addCheckCommand(program);
  addGateCommand(program);
  addDoctorCommand(program);
  addPrePushCommand(program);
  addListCommand(program);
  addExplainCommand(program);
  addSchemaCommand(program);
  addLspCommand(program);
  addConformanceCommand(program);
  return program;
}
