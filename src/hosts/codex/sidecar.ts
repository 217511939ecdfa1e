// `agents/openai.yaml` in a skill's folder. Codex ignores the whole file, without a word, if any part of it is wrong.
import type { Capability } from '../../authority/capability.js';
import { serversIn } from '../../authority/programs.js';
import { type Decoder, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { childPath, parentPath } from '../../core/file-tree.js';
import { childOf, emptyMap } from '../../core/header/tree.js';
import * as F from '../fields.js';
import { textAt } from '../manifests.js';
import { nodeAt, type Reader, type Reading, sourceAt } from '../reader.js';
import { isFalse } from './settings.js';

export const SWITCH = 'allow_implicit_invocation';

function scalars(keys: string): Decoder<unknown> {
  return D.nullable(
    D.struct(Object.fromEntries(keys.split(' ').map((key) => [key, D.nullable(D.scalarText)]))),
  );
}

const policy = D.struct({
  [SWITCH]: F.restrictsWhen(false, D.boolean, { byDefault: true }),
  products: D.array(
    D.refine(D.string, (name) => /^(codex|chatgpt|atlas)$/i.test(name), 'codex, chatgpt or atlas'),
  ),
});

const profile = defineProfile({
  name: 'codex-sidecar',
  fields: {
    interface: F.descriptive(
      scalars('display_name short_description icon_small icon_large brand_color default_prompt'),
    ),
    // What these may do is in `neededServers`.
    dependencies: F.descriptive(
      D.nullable(D.struct({ tools: D.array(scalars('type value description transport command url')) })),
    ),
    policy: withMeaning(policy, { holds: 'section' }),
  },
});

/** The servers that the skill says it needs, each by the name under its `value`. */
function neededServers(reading: Reading): Capability[] {
  const dependencies = nodeAt(reading, 'dependencies');
  const tools = dependencies && childOf(dependencies, 'tools');
  const pairs = (tools?.kind === 'list' ? tools.items : []).map((tool) => ({
    key: textAt(tool, 'value') ?? '',
    keyAt: tool,
    value: tool,
  }));
  return tools ? serversIn({ ...emptyMap(tools), pairs }, 'dependencies') : [];
}

export const sidecar: Reader = {
  profile,
  format: 'yaml',
  onRefusal: {
    happens: 'the whole file is ignored, so nothing in it keeps the model from invoking the skill',
  },
  capabilities: neededServers,
};

/** Whether the skill has a sidecar that turns the switch off. A mistake elsewhere in it is reported there. */
export function isSwitchedOff(skill: Reading): boolean {
  const path = childPath(parentPath(skill.role.path ?? ''), 'agents/openai.yaml');
  const root = sourceAt(skill, path, 'yaml')?.root;
  const section = root && childOf(root, 'policy');
  return isFalse(section && childOf(section, SWITCH));
}
