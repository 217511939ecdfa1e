import { Argument, type Command } from 'commander';
import { PROFILE_NAMES, type ProfileName } from '../../hosts/profiles.js';
import { printJson } from '../output.js';
import { examples } from './options.js';

export function addSchemaCommand(program: Command): void {
  program
    .command('schema')
    .description("print the JSON Schema of a profile's header")
    .addArgument(new Argument('<profile>', 'the kind of file').choices(PROFILE_NAMES))
    .addHelpText('after', examples('schema claude-agent > agent.schema.json'))
    .action(async (profile: ProfileName) => {
      const { toJsonSchema } = await import('../../schema/to-json-schema.js');
      printJson(toJsonSchema(profile));
    });
}
