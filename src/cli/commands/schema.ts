import type { Command } from 'commander';
import type { SchemaOptions } from '../schema.js';
import { configOption, examples, PROFILE_CHOICES } from './options.js';

export function addSchemaCommand(program: Command): void {
  program
    .command('schema')
    .description('print the JSON Schema of one kind of frontmatter, or of the config')
    .argument('<profile>', `"config", or a kind of file: ${PROFILE_CHOICES}`)
    .addOption(configOption())
    .addHelpText('after', examples('schema claude-agent > agent.schema.json', 'schema config'))
    .action(async (name: string, options: SchemaOptions) => {
      const { schema } = await import('../schema.js');
      await schema(name, options);
    });
}
