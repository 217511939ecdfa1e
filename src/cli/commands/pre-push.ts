import type { Command } from 'commander';
import type { PrePushOptions } from '../pre-push.js';
import { examples } from './options.js';

export function addPrePushCommand(program: Command): void {
  program
    .command('pre-push')
    .description("run the gate on what is being pushed, as git's or pre-commit's pre-push hook")
    .argument('[gate options...]', 'passed on to the gate')
    .option('--base <ref>', "the trusted ref (default: the remote's default branch)")
    .allowUnknownOption()
    .addHelpText('after', examples('pre-push', 'pre-push --base upstream/main --preset claude'))
    .action(async (gateArguments: string[], options: PrePushOptions) => {
      const { prePush } = await import('../pre-push.js');
      process.exitCode = await prePush(gateArguments, options);
    });
}
