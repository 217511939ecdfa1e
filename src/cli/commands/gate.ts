import type { Command } from 'commander';
import type { GateOptions } from '../gate.js';
import {
  AUTO_WHEN_COMPARING,
  examples,
  excerptOption,
  formatOption,
  noExcerptOption,
  presetOption,
  VERDICT_CODES,
} from './options.js';

export function addGateCommand(program: Command): void {
  program
    .command('gate')
    .description('tell whether a change lets any skill, agent, plugin or hook do more')
    .requiredOption('--base <ref>', 'the trusted ref, whose config decides')
    .option('--head <ref>', 'the ref to judge', 'HEAD')
    .addOption(
      presetOption('the hosts that are in use, unless the config at base names them', AUTO_WHEN_COMPARING),
    )
    .addOption(formatOption())
    .addOption(excerptOption('show names, values and lines from the files'))
    .addOption(noExcerptOption())
    .option('--approved <hash>', 'exit with 0 if the verdict is the review that has this hash')
    .addHelpText('after', VERDICT_CODES)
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
