import { withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';

const { about, descriptive, jsonMap } = F;

// To this host every scalar is text, so `name: 404` is sound.
const text = D.scalarText;
const freeText = withMeaning(text, { freeText: true });
/** A string is split at commas alone, since a name may hold a blank. */
const list = D.globList;

const toolList = withMeaning(F.allowList(list), {
  tools: {},
  suggestions: ['execute', 'read', 'edit', 'search', 'agent', 'web', 'todo'],
});

const shared = {
  name: about("What it is called. The default is the file's name.", freeText),
  description: about('What it does, and when to use it.', descriptive(freeText)),
};

const model = about(
  'The model that runs it, or several in order of preference.',
  D.union(
    text,
    D.refine(D.array(text), (models) => models.length > 0, 'a list of at least one model'),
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
const mapOrNothing = D.union(
  jsonMap,
  D.refine(D.json, (value) => value === null, 'a map'),
);

export const copilotAgent = defineProfile({
  name: 'copilot-agent',
  fields: {
    ...shared,
    'argument-hint': F.argumentHint,
    tools: about('The only tools that it gets. Without the list, or with *, it gets every tool.', toolList),
    agents: about(
      'The only agents that it may start. Without the list, or with *, it may start any.',
      // An agent that was once a prompt often keeps the prompt's `agent`.
      withMeaning(list, { authority: { kind: 'allow-list' }, distinctFrom: ['agent'] }),
    ),
    model,
    'model-policy': about('With "required", it runs on no other model.', D.literal('preferred', 'required')),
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
      F.restrictsWhen(false, D.boolean),
    ),
    target: about('Where it runs.', D.literal('vscode', 'github-copilot')),
    handoffs: about(
      'Buttons that pass the work to another agent. With "send", the prompt is sent at once.',
      D.array(handoff),
    ),
    hooks: about('Commands that run at events, by the name of the event.', F.hasAuthority(jsonMap)),
    'mcp-servers': about('Servers whose tools it gets.', mapOrNothing),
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

const agent = withMeaning(text, { suggestions: ['ask', 'agent', 'plan'] });

export const copilotPrompt = defineProfile({
  name: 'copilot-prompt',
  fields: {
    ...shared,
    'argument-hint': F.argumentHint,
    agent: about('The agent that runs it.', F.hasAuthority(agent)),
    mode: about('Deprecated. It means the same as "agent".', agent),
    model,
    tools: about("Tools that take the place of the agent's, so the list can grant too.", toolList),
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
