import { withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { wordList } from '../../core/decoders/lists.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { orSpelled } from '../../core/decoders/scalars.js';
import * as F from '../fields.js';

const { about, descriptive, jsonMap } = F;

// To this host every scalar is text, so `name: 404` is sound.
const text = D.scalarText;
const freeText = F.anyText;
/** A string is split at commas alone, since a name may hold a blank. */
const list = D.globList;

const toolList = withMeaning(F.allowList(list, {}), {
  suggestions: ['execute', 'read', 'edit', 'search', 'agent', 'web', 'todo'],
});

const shared = { name: F.anyName, description: F.anyDescription };

/** VS Code takes a flag in quotes too. */
const flag = orSpelled(D.boolean, /^(true|false)$/);

const model = about(
  'The model that runs it, or several in order of preference.',
  F.holding(
    'model',
    D.union(
      text,
      D.refine(D.array(text), (models) => models.length > 0, 'a list of at least one model'),
    ),
  ),
);

const handoff = D.struct({
  label: text,
  agent: text,
  prompt: text,
  model: text,
  send: D.boolean,
  showContinueOn: D.boolean,
});

export const copilotAgent = defineProfile({
  name: 'copilot-agent',
  fields: {
    ...shared,
    'argument-hint': F.argumentHint,
    tools: about('The only tools that it gets. Without the list, or with *, it gets every tool.', toolList),
    agents: about(
      'The only agents that it may start. Without the list, or with *, it may start any.',
      // An agent that was once a prompt often keeps the prompt's `agent`.
      withMeaning(list, { authority: { kind: 'allow-list', of: 'agents' }, distinctFrom: ['agent'] }),
    ),
    model,
    'model-policy': about(
      'With "required", it runs on no other model.',
      F.holding('model', D.literal('preferred', 'required')),
    ),
    'reasoning-effort': withMeaning(descriptive(text), {
      description: 'How hard the model thinks.',
      suggestions: ['low', 'medium', 'high', 'xhigh', 'max'],
    }),
    'user-invocable': about('If false, the user cannot choose it.', F.restrictsWhen(false, D.boolean)),
    'disable-model-invocation': about(
      'If true, the model cannot start it.',
      F.restrictsWhen(true, D.boolean),
    ),
    infer: about(
      'Deprecated. It is the opposite of "disable-model-invocation".',
      withMeaning(F.restrictsWhen(false, D.boolean), { aliasOf: 'disable-model-invocation' }),
    ),
    target: about('Where it runs.', D.literal('vscode', 'github-copilot')),
    handoffs: about(
      'Buttons that pass the work to another agent. With "send", the prompt is sent at once.',
      withMeaning(D.array(handoff), { delegates: true }),
    ),
    hooks: about(
      'Commands that run at events, by the name of the event.',
      F.hasAuthority(F.holding('hooks', jsonMap)),
    ),
    'mcp-servers': about('Servers whose tools it gets.', F.holding('servers', D.nullable(jsonMap))),
    github: about('The toolsets and permissions that it has on GitHub.', jsonMap),
    'strict-tools-list': about('Whether it is held to its list of tools.', D.boolean),
    'deferred-tool-loading': about(
      'Whether tools are loaded only when they are needed.',
      descriptive(D.boolean),
    ),
    'include-custom-instructions': about(
      "Whether it gets the repository's instructions.",
      descriptive(D.boolean),
    ),
    skills: about('Skills that it starts with.', list),
    metadata: F.customData(jsonMap),
    advancedOptions: about('Settings for VS Code.', descriptive(jsonMap)),
  },
});

const agent = withMeaning(text, { suggestions: ['ask', 'agent', 'plan'], delegates: true });

export const copilotPrompt = defineProfile({
  name: 'copilot-prompt',
  fields: {
    ...shared,
    'argument-hint': F.argumentHint,
    agent: about('The agent that runs it.', F.hasAuthority(agent)),
    mode: about('Deprecated. It means the same as "agent".', withMeaning(agent, { aliasOf: 'agent' })),
    model,
    tools: about(
      "Tools that take the place of the agent's, so the list can grant too.",
      withMeaning(toolList, { authority: { kind: 'allow-list', replacesAnother: true } }),
    ),
  },
});

export const copilotInstructions = defineProfile({
  name: 'copilot-instructions',
  fields: {
    ...shared,
    applyTo: about(
      'Globs of the files that it applies to, in one string with commas.',
      descriptive(D.union(freeText, D.array(text))),
    ),
    excludeAgent: withMeaning(F.denyList(list), {
      description: 'The agents that do not get it.',
      suggestions: ['code-review', 'cloud-agent'],
    }),
  },
});

export const copilotSkill = defineProfile({
  name: 'copilot-skill',
  fields: {
    ...shared,
    'argument-hint': F.argumentHint,
    'allowed-tools': about('Tools that it may use without asking.', F.grant(wordList, {})),
    ...F.invocation(flag),
  },
});
