// Compiled against the installed package, and never run.
import {
  type Config,
  checkFiles,
  D,
  type DecodeFailure,
  type Diagnostic,
  decodeFrontmatter,
  defineProfile,
  type Edit,
  encodeFrontmatter,
  type Json,
  type MetadataOf,
  type ModelEffort,
  type Preset,
  type ProfileChoice,
  type parseToolRule,
  profiles,
  SchemaError,
  type ToolRule,
  type TypeOf,
  UsageError,
  updateFrontmatter,
} from 'frontmatter-decoder';
import * as light from 'frontmatter-decoder/decode';
import {
  type BundleResult,
  type FileSystem,
  loadAgents,
  loadAgentsSync,
  loadBundleSync,
  loadSkillsSync,
} from 'frontmatter-decoder/node';
import { holds, type Same } from './same.mjs';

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

holds<Same<(typeof catalog.refused)[number]['diagnostics'][0], Omit<Diagnostic, 'received'>>>();

declare const fs: FileSystem;
const atOnce = loadAgentsSync({ roots: [], fs, depth: 0, naming: 'path', maxTotalBytes: 1000 });
holds<Same<typeof atOnce, typeof catalog>>();
const bundle = loadBundleSync({ path: 'kit', fs, skillProfile: 'claude-skill' });
holds<Same<typeof bundle, BundleResult<MetadataOf<'claude-skill'>, MetadataOf<'agent'>>>>();
// @ts-expect-error There is no such way of naming.
loadSkillsSync({ roots: [], naming: 'folder' });
// @ts-expect-error A file system needs more than this.
loadSkillsSync({ roots: [], fs: { closeSync() {} } });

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

const whole = defineProfile({ name: 'whole', extends: 'claude-agent', rest: D.json });
type Whole = TypeOf<typeof whole>;
holds<Same<[Whole['name'], Whole['maxTurns'], Whole['version']], [string, number | undefined, Json]>>();
const owned = defineProfile({
  name: 'owned',
  extends: whole,
  fields: { owner: D.required(D.string) },
  rules: [{ field: 'owner', holds: ({ owner, name }) => owner !== name, expected: 'another name' }],
});
type Owned = TypeOf<typeof owned>;
holds<Same<[Owned['name'], Owned['owner'], Owned['version']], [string, string, Json]>>();
const counted = defineProfile({ name: 'counted', extends: whole, rest: D.integer });
holds<Same<TypeOf<typeof counted>['version'], number>>();
const closed = defineProfile({ name: 'closed', extends: whole, closed: true });
holds<Same<TypeOf<typeof closed>, MetadataOf<'claude-agent'>>>();
encodeFrontmatter({ profile: whole, body: '', fields: { name: 'a', tools: ['Read'], version: 2 } });
// @ts-expect-error There is no such profile.
defineProfile({ name: 'typo', extends: 'claude-skil' });

export function failureOf(profile: ProfileChoice): DecodeFailure | undefined {
  const result = decodeFrontmatter({ ...file, profile });
  return result.ok ? undefined : result;
}

// @ts-expect-error A decoder is opaque.
D.string.run;

const limits = D.describe(D.exact({ minutes: D.required(D.integer) }), { authority: 'descriptive' });
holds<Same<TypeOf<typeof limits>, { minutes: number }>>();
// @ts-expect-error There is no such authority.
D.describe(D.string, { authority: 'harmless' });

holds<Same<ReturnType<typeof parseToolRule>, ToolRule | undefined>>();

// The writers

encodeFrontmatter({
  profile: 'agent',
  body: '',
  fields: { maxTurns: 5, tools: ['Read'], team: { size: 3 } },
});
updateFrontmatter({ ...file, profile: 'agent', set: { tools: 'Read, Grep', model: undefined } });
// @ts-expect-error A count is a number.
encodeFrontmatter({ profile: 'agent', body: '', fields: { maxTurns: 'five' } });
// @ts-expect-error A count is a number.
updateFrontmatter({ ...file, profile: 'agent', set: { maxTurns: 'five' } });
// @ts-expect-error There is no such status.
updateFrontmatter({ ...file, profile: plan, set: { status: 'closed' } });

const inVariable = { context: 'fork', 'allowed-tools': ['Read'] };
encodeFrontmatter({ profile: 'skill', body: '', fields: inVariable });
const wrongInVariable = { maxTurns: 'five' };
// @ts-expect-error A count is a number.
encodeFrontmatter({ profile: 'agent', body: '', fields: wrongInVariable });
declare const anyProfile: keyof typeof profiles;
updateFrontmatter({ ...file, profile: anyProfile, set: { name: 'a' }, remove: ['model'] });

declare const untyped: Record<string, unknown>;
encodeFrontmatter({ profile: 'claude-agent', body: '', fields: untyped });
updateFrontmatter({ ...file, profile: plan, set: untyped });

const linked = defineProfile({ name: 'linked', fields: { due: D.map(D.string, (text) => new Date(text)) } });
updateFrontmatter({ ...file, profile: linked, set: { due: '2030-01-01' } });
// @ts-expect-error The file holds the text, not the date.
updateFrontmatter({ ...file, profile: linked, set: { due: new Date() } });

// Defaults, null and discriminated unions, from the light entry

export const job = light.defineProfile({
  name: 'job',
  extends: linked,
  fields: {
    retries: D.describe(D.withDefault(D.integer, 3), { authority: 'ceiling' }),
    owner: D.nullable(D.string),
    size: D.union(D.map(D.string, Number), D.literal(null)),
    on: light.D.discriminatedUnion('kind', {
      cron: D.struct({ every: D.required(D.map(D.string, Number)) }),
      push: D.exact({}),
    }),
  },
});
type Job = TypeOf<typeof job>;
holds<Same<Pick<Job, 'retries' | 'owner'>, { retries: number; owner?: string | null }>>();
holds<Same<NonNullable<Job['on']>, { kind: 'cron'; every: number } | { kind: 'push' }>>();
// @ts-expect-error A default has the decoder's type.
D.withDefault(D.integer, 'three');

const edits: Edit[] = [
  { path: ['on', 'every'], value: '5' },
  { path: ['owner'], remove: true },
];
updateFrontmatter({
  ...file,
  profile: job,
  set: { size: '1', due: '2030', on: { kind: 'cron', every: '5' } },
  edits,
});
// @ts-expect-error The file holds the text, not the number.
encodeFrontmatter({ profile: job, body: '', fields: { size: 1 } });
// @ts-expect-error That holds at any depth.
encodeFrontmatter({ profile: job, body: '', fields: { on: { kind: 'cron', every: 5 } } });
// @ts-expect-error And for a key of the base.
encodeFrontmatter({ profile: job, body: '', fields: { due: new Date() } });

const validated = job['~standard'].validate({});
if (!validated.issues) holds<Same<typeof validated.value, Job>>();

// The config

const preset: Preset = ['claude', 'codex'];
const config: Config = { files: [{ glob: '*.md', profile: job }], rules: { 'lossy-number': 'off' } };
checkFiles({}, { preset, config });
// @ts-expect-error There is no such key.
checkFiles({}, { config: { presets: 'claude' } });
// @ts-expect-error There is no such level.
checkFiles({}, { config: { rules: { 'lossy-number': 'warn' } } });

export const isOurs = (error: unknown) => error instanceof UsageError || error instanceof SchemaError;
