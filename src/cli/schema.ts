import { configShape } from '../engine/config.js';
import { CONFIG_FILE } from '../engine/policy.js';
import { documentOf, toJsonSchema } from '../schema/to-json-schema.js';
import { printJson } from './output.js';
import { findProfile } from './profile.js';

export interface SchemaOptions {
  readonly config?: string;
}

export async function schema(name: string, { config }: SchemaOptions): Promise<void> {
  printJson(
    name === 'config'
      ? documentOf(CONFIG_FILE, configShape())
      : toJsonSchema(await findProfile(name, config)),
  );
}
