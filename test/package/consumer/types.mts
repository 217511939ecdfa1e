// Compiled against the installed package, and never run.
import {
  D,
  type Diagnostic,
  decodeFrontmatter,
  defineProfile,
  type Json,
  type MetadataOf,
  type ModelEffort,
  profiles,
  type TypeOf,
} from 'frontmatter-decoder';
import { loadAgents } from 'frontmatter-decoder/node';

/** Identity, which is stricter than assignability both ways: it also sees `readonly` and an untyped value. */
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function holds<_ extends true>(): void;

const file = { source: 'a.md', content: '' };

// A built-in profile, by name

interface Agent {
  name?: string;
  description?: string;
  model?: string;
  signal?: string;
  tools?: readonly string[];
  disallowedTools?: readonly string[];
  maxTurns?: number;
}

const agent = decodeFrontmatter({ ...file, profile: 'agent' });
if (agent.ok) {
  holds<Same<typeof agent.metadata, Agent>>();
  holds<Same<typeof agent.body, string>>();
  // @ts-expect-error A success has no diagnostics.
  agent.diagnostics;
} else {
  holds<Same<typeof agent.diagnostics, readonly [Diagnostic, ...Diagnostic[]]>>();
  // @ts-expect-error A failure has no metadata.
  agent.metadata;
  // @ts-expect-error A failure has no body.
  agent.body;
}
// @ts-expect-error The verdict must be read first.
agent.metadata;
// @ts-expect-error There is no such profile.
decodeFrontmatter({ ...file, profile: 'skil' });
// @ts-expect-error The profile is always the caller's choice.
decodeFrontmatter(file);

holds<Same<ModelEffort, 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max'>>();
holds<
  Same<
    Pick<MetadataOf<'skill'>, 'context' | 'effort' | 'argument-hint' | 'user-invocable'>,
    { context?: 'fork'; effort?: ModelEffort; 'argument-hint'?: string; 'user-invocable'?: boolean }
  >
>();
holds<Same<Exclude<keyof MetadataOf<'bundle-skill'>, keyof MetadataOf<'skill'>>, 'tags'>>();
holds<Same<MetadataOf<'claude-skill'>['hooks'], Readonly<Record<string, Json>> | undefined>>();
holds<Same<Pick<MetadataOf<'claude-agent'>, 'name' | 'color'>, { name: string; color?: string }>>();
holds<Same<MetadataOf<'agentskills'>['metadata'], Readonly<Record<string, string>> | undefined>>();

const catalog = await loadAgents({ roots: [{ path: 'agents' }] });
holds<Same<(typeof catalog.definitions)[number]['metadata'], Agent>>();

// A user's profile

const plan = defineProfile({
  name: 'plan',
  fields: { id: D.required(D.string), status: D.literal('open', 'complete'), owners: D.stringList },
});
type Plan = { id: string; status?: 'open' | 'complete'; owners?: readonly string[] };
holds<Same<TypeOf<typeof plan>, Plan>>();

const decodedPlan = decodeFrontmatter({ ...file, content: new Uint8Array(), profile: plan });
if (decodedPlan.ok) holds<Same<typeof decodedPlan.metadata, Plan>>();

const nested = D.struct({
  steps: D.required(D.array(D.union(D.integer, D.boolean))),
  sizes: D.record(D.map(D.string, (text) => text.length)),
  tag: D.refine(D.string, (text): text is `v${string}` => text.startsWith('v'), 'a tag'),
});
holds<
  Same<
    TypeOf<typeof nested>,
    { steps: readonly (number | boolean)[]; sizes?: Readonly<Record<string, number>>; tag?: `v${string}` }
  >
>();

const teamAgent = defineProfile({
  name: 'team-agent',
  extends: profiles.agent,
  fields: { model: D.required(D.literal('small', 'large')) },
  rules: [
    { field: 'maxTurns', holds: ({ maxTurns = 0 }) => maxTurns < 50, expected: 'under 50 turns' },
    // @ts-expect-error A rule is reported at a key that the profile owns.
    { field: 'team', holds: () => true, expected: 'a team' },
  ],
});
holds<
  Same<Pick<TypeOf<typeof teamAgent>, 'model' | 'maxTurns'>, { model: 'small' | 'large'; maxTurns?: number }>
>();

// @ts-expect-error A decoder is opaque.
D.string.run;
