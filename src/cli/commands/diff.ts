import type { Command } from 'commander';
import type { DiffOptions } from '../diff.js';
import {
  AUTO_WHEN_COMPARING,
  configOption,
  examples,
  excerptOption,
  formatOption,
  noExcerptOption,
  presetOption,
  VERDICT_CODES,
} from './options.js';

export function addDiffCommand(program: Command): void {
  program
    .command('diff')
    .description('tell whether one folder, such as an update of a plugin, may do more than another')
    .argument('<before>', 'the folder that you trust')
    .argument('<after>', 'the folder to judge')
    .addOption(presetOption('the hosts that are in use', AUTO_WHEN_COMPARING))
    .addOption(configOption('read this config. One in either folder has no effect'))
    .addOption(formatOption())
    .addOption(excerptOption('show names, values and lines from the files'))
    .addOption(noExcerptOption())
    .addHelpText('after', VERDICT_CODES)
    .addHelpText('after', examples('diff deploy-1.2.0 deploy-1.3.0'))
    .action(async (before: string, after: string, options: DiffOptions) => {
      const { diff } = await import('../diff.js');
      process.exitCode = diff(before, after, options);
    });
}
