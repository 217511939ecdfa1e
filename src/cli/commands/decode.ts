import type { Command } from 'commander';
import type { DecodeOptions } from '../decode.js';
import { configOption, examples, PROFILE_CHOICES } from './options.js';

export function addDecodeCommand(program: Command): void {
  program
    .command('decode')
    .description("print one file's frontmatter and body as JSON, or why it is refused")
    .argument('<file>', 'a path, or - for standard input')
    .requiredOption('--profile <name>', `the kind of file: ${PROFILE_CHOICES}`)
    .addOption(configOption())
    .option('--strict', 'with any profile, refuse a misspelled key or a restriction that has no effect')
    .option('--no-strict', 'accept those, as the bare specification does')
    .addHelpText(
      'after',
      examples(
        'decode --profile claude-skill skills/review/SKILL.md',
        'decode --profile claude-agent --strict - < helper.md',
      ),
    )
    .action(async (file: string, options: DecodeOptions) => {
      const { decode } = await import('../decode.js');
      process.exitCode = await decode(file, options);
    });
}
