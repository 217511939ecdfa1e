import { type Command, Option } from 'commander';
import type { DoctorOptions } from '../doctor.js';
import { examples } from './options.js';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('tell whether the gate runs from an unchanged workflow of init, with a code owner')
    .addOption(
      new Option('--format <name>', 'how to print the findings').choices(['text', 'json']).default('text'),
    )
    .addHelpText('after', '\nExit codes: 0 no error, 1 no gate or not verified, 2 cannot run.')
    .addHelpText('after', examples('doctor', 'doctor --format json'))
    .action(async (options: DoctorOptions) => {
      const { doctor } = await import('../doctor.js');
      process.exitCode = doctor(options);
    });
}
