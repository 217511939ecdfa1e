import type { Command } from 'commander';
import type { GateOptions } from '../gate.js';
import { examples, excerptOption, formatOption, presetOption } from './options.js';

export function addGateCommand(program: Command): void {
  program
    .command('gate')
    .description('tell whether a change gives any skill or agent more authority')
    .requiredOption('--base <ref>', 'the trusted ref, whose config decides')
    .option('--head <ref>', 'the ref to judge', 'HEAD')
    .addOption(presetOption('which files are definitions, unless the config at base names a preset'))
    .addOption(formatOption())
    .addOption(excerptOption())
    .option('--approved <hash>', 'exit with 0 if the verdict is the review that has this hash')
    .addHelpText('after', '\nExit codes: 0 pass, 1 block, 2 cannot run, 3 review.')
    .addHelpText(
      'after',
      examples(
        'gate --base origin/main --preset claude',
        'gate --base main --head feature --format markdown',
      ),
    )
    .action(async (options: GateOptions) => {
      const { gate } = await import('../gate.js');
      process.exitCode = gate(options);
    });
}
