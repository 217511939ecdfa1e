// The profiles that a config defines: how they are read, and how they are built.
import { guarded } from '../core/decoders/callback.js';
import { all, type Decoder, decoder, invalidValue, run, shapeOf } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import type { Profile } from '../core/decoders/profile.js';
import { fail, type Result } from '../core/diagnostics/fault.js';
import { childOf, type Node } from '../core/header/tree.js';
import { about } from '../hosts/fields.js';
import { profiles } from '../hosts/profiles.js';
import { fromJsonSchema } from '../schema/from-json-schema.js';
import { assertHeaderSchema, SchemaError } from '../schema/keywords.js';

const MAX_LINEAGE = 16;

const HONOURED = 'a JSON Schema that can be honoured in full';

const jsonMap = D.record(D.json);

const headerSchema = decoder(HONOURED, shapeOf(jsonMap), (node) => {
  // Only a stack that runs out can throw here.
  const schema = guarded(
    () => run(jsonMap, node),
    () => invalidValue(node, 'a less deeply nested schema'),
  );
  try {
    if (schema.ok) assertHeaderSchema(schema.value);
    return schema;
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    const at = error.path.reduce((parent: Node, key) => childOf(parent, key) ?? parent, node);
    return invalidValue(at, HONOURED, `${error.problem}.`);
  }
});

/** Each profile's name with that of its base. It is read ahead, so that every mention of a name can be checked in its place. */
export type Bases = ReadonlyMap<string, string | undefined>;

export function basesIn(config: Node): Bases {
  const defined = childOf(config, 'profiles');
  const pairs = defined?.kind === 'map' ? defined.pairs : [];
  return new Map(
    pairs.map(({ key, value }) => {
      const base = childOf(value, 'extends');
      return [key, base?.kind === 'scalar' ? base.text : undefined];
    }),
  );
}

export function profileDefinitions(profileName: Decoder<string>, bases: Bases) {
  const hasEnd = (name: string | undefined, left: number): boolean =>
    name === undefined || (left > 0 && hasEnd(bases.get(name), left - 1));
  const base = D.refine(
    profileName,
    (name) => hasEnd(name, MAX_LINEAGE),
    `a profile that does not lead back to this one, and at most ${MAX_LINEAGE} bases in a row`,
  );
  const definitions = D.record(
    D.exact({
      extends: about('The profile whose fields and rules this one starts from.', base),
      schema: D.required(about('A JSON Schema of the header.', headerSchema)),
    }),
  );
  return decoder('a map', shapeOf(definitions), (node) => {
    const result = run(definitions, node);
    const whole = all([result, ...misnamed(node)]);
    return whole.ok ? result : whole;
  });
}

function misnamed(definitions: Node): Result<never>[] {
  const expected = 'a name of up to 64 letters, digits, dots, dashes and underscores that is not "config"';
  return (definitions.kind === 'map' ? definitions.pairs : [])
    .filter(({ key }) => !/^\w[\w.-]{0,63}$/.test(key) || key === 'config')
    .map(({ keyAt }) => fail({ code: 'invalid-value', at: keyAt, expected }));
}

export interface ProfileFromSchema {
  /** The profile whose fields and rules this one starts from. */
  readonly extends?: string | undefined;
  /** A JSON Schema of the header. */
  readonly schema: object;
}

/** The built-in profiles and a config's, by name. The config's win, so that a release which adds a profile breaks no config. */
export function buildProfiles(
  defined: Readonly<Record<string, ProfileFromSchema>> = {},
): ReadonlyMap<string, Profile> {
  const built = new Map<string, Profile>(
    Object.entries(profiles).filter(([name]) => !Object.hasOwn(defined, name)),
  );
  function build(name: string): Profile | undefined {
    const definition = defined[name];
    if (definition && !built.has(name)) {
      const base = definition.extends === undefined ? undefined : build(definition.extends);
      built.set(name, fromJsonSchema(definition.schema, { name, extends: base }));
    }
    return built.get(name);
  }
  for (const name of Object.keys(defined)) build(name);
  return built;
}
