import type { Command } from 'commander';
import type { DecodeOptions } from '../decode.js';
import { configOption, examples, profileOption } from './options.js';

export function addDecodeCommand(program: Command): void {
  program
    .command('decode')
    .description("print one file's metadata and body, or its diagnostics, as JSON")
    .argument('<file>', 'a path, or - for standard input')
    .addOption(profileOption('the kind of file').makeOptionMandatory())
    .addOption(configOption())
    .option('--strict', 'refuse any misspelled key, and a lost restriction with any profile')
    .option('--no-strict', 'follow the bare specification, and let a lost restriction through')
    .addHelpText(
      'after',
      examples(
        'decode --profile skill skills/review/SKILL.md',
        'decode --profile agent --strict - < helper.md',
      ),
    )
    .action(async (file: string, options: DecodeOptions) => {
      const { decode } = await import('../decode.js');
      process.exitCode = await decode(file, options);
    });
}
