// Compiled against the installed package, zod and valibot, and never run.
import {
  D,
  defineProfile,
  encodeFrontmatter,
  fromJsonSchema,
  type JsonSchema,
  profiles,
  type TypeOf,
  toJsonSchema,
} from 'frontmatter-decoder';
import * as v from 'valibot';
import { z } from 'zod';
import { holds, type Same } from './same.mjs';

const port = D.standard(z.object({ port: z.string().transform(Number), host: z.string().optional() }));
holds<Same<TypeOf<typeof port>, { port: number; host?: string | undefined }>>();
const mode = D.standard(v.picklist(['ask', 'deny']));
holds<Same<TypeOf<typeof mode>, 'ask' | 'deny'>>();

const exported: JsonSchema = toJsonSchema('agent');
const imported = fromJsonSchema(exported, { name: 'copy' });
holds<Same<TypeOf<typeof imported>, Record<string, unknown>>>();
toJsonSchema(fromJsonSchema(z.toJSONSchema(z.object({})), { name: 'team', extends: profiles.agent }));

// A profile fits where another library asks for a Standard Schema.
const standard: z.core.$ZodStandardSchema<z.ZodType<TypeOf<typeof profiles.agent>>> =
  profiles.agent['~standard'];
holds<Same<typeof standard.version, 1>>();

const server = defineProfile({ name: 'server', fields: { port } });
encodeFrontmatter({ profile: server, body: '', fields: { port: { port: '80' } } });
// @ts-expect-error The file holds the schema's input.
encodeFrontmatter({ profile: server, body: '', fields: { port: { port: 80 } } });
