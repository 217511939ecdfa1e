import type { Command } from 'commander';
import type { SchemaOptions } from '../schema.js';
import { configOption, examples } from './options.js';

export function addSchemaCommand(program: Command): void {
  program
    .command('schema')
    .description("print the JSON Schema of a profile's header, or of the config")
    .argument('<profile>', 'the name of a profile, or "config"')
    .addOption(configOption())
    .addHelpText('after', examples('schema claude-agent > agent.schema.json', 'schema config'))
    .action(async (name: string, options: SchemaOptions) => {
      const { schema } = await import('../schema.js');
      await schema(name, options);
    });
}
