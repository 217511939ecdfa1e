// Each action imports its command when it runs, so that no command pays for another's dependencies.
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { printable } from '../core/diagnostics/format.js';
import { addCheckCommand } from './commands/check.js';
import { addConformanceCommand } from './commands/conformance.js';
import { addDecodeCommand } from './commands/decode.js';
import { addDiffCommand } from './commands/diff.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addExplainCommand } from './commands/explain.js';
import { addGateCommand } from './commands/gate.js';
import { addInitCommand } from './commands/init.js';
import { addListCommand } from './commands/list.js';
import { addLspCommand } from './commands/lsp.js';
import { examples } from './commands/options.js';
import { addPlaygroundCommand } from './commands/playground.js';
import { addPrePushCommand } from './commands/pre-push.js';
import { addSchemaCommand } from './commands/schema.js';
import { printText } from './output.js';

export function createProgram(): Command {
  const program = new Command('frontmatter-decoder')
    .description(
      'Check skills, agents, plugins and hooks as Claude Code, Codex, Copilot and other hosts load them, and review changes to what they may do.',
    )
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      outputError: (text) => printText(text.trimEnd().split('\n').map(printable), process.stderr),
    })
    .addHelpText(
      'after',
      examples(
        'init',
        'check',
        'list',
        'gate --base origin/main',
        'decode --profile claude-skill skills/review/SKILL.md',
      ),
    )
    .showHelpAfterError('Add --help to see the options and some examples.');
  addInitCommand(program);
  addCheckCommand(program);
  addListCommand(program);
  addExplainCommand(program);
  addGateCommand(program);
  addDiffCommand(program);
  addDoctorCommand(program);
  addPrePushCommand(program);
  addDecodeCommand(program);
  addSchemaCommand(program);
  addPlaygroundCommand(program);
  addLspCommand(program);
  addConformanceCommand(program);
  return program;
}
