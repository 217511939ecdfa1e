import { withBounds, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';
import { findEmptyDenials, GOVERNED_BY, PERMISSION_NAMES, WITHOUT_PATTERNS } from './permissions.js';

const { about, descriptive } = F;

const action = D.literal('allow', 'ask', 'deny');
const freeText = withMeaning(D.string, { freeText: true });

const THEME_COLOURS = ['primary', 'secondary', 'accent', 'success', 'warning', 'error', 'info'];
const COLOUR = new RegExp(`^(#[0-9a-fA-F]{6}|${THEME_COLOURS.join('|')})$`);
const colour = withBounds(
  D.refine(
    D.string,
    (value) => COLOUR.test(value),
    `"#RRGGBB" in quotes, or one of ${THEME_COLOURS.join(', ')}`,
  ),
  { pattern: COLOUR.source },
);

const shared = {
  name: about('What it is called. The default is its path.', freeText),
  description: about('What it does, and when to use it.', descriptive(freeText)),
  model: about('The model that runs it, as provider/model.', F.holding('model', D.string)),
  variant: about("The model's variant.", descriptive(D.string)),
};

/** The two keys that hold rules. An agent has them, and so has the configuration as a whole. */
export const ruleFields = {
  tools: withMeaning(D.record(D.boolean), {
    description: 'Deprecated. It switches tools on and off, and one that it does not list stays on.',
    authority: { kind: 'last-match' },
    aliasOf: 'permission',
    mistakenFor: ['allowed-tools'],
    suggestions: PERMISSION_NAMES,
    findEmptyDenials,
  }),
  permission: withMeaning(D.union(action, D.record(D.union(action, D.record(action)))), {
    description: 'Whether each tool is allowed, asked about or denied. The last rule that matches decides.',
    authority: { kind: 'last-match', governedBy: GOVERNED_BY },
    suggestions: PERMISSION_NAMES,
    findEmptyDenials,
  }),
};

export const opencodeAgent = defineProfile({
  name: 'opencode-agent',
  fields: {
    ...shared,
    prompt: about('The body takes its place.', descriptive(D.string)),
    mode: about('Whether it is a main agent, a subagent, or both.', D.literal('subagent', 'primary', 'all')),
    temperature: about('How much its answers vary.', descriptive(D.number)),
    top_p: about('How many of the likely words it chooses from.', descriptive(D.number)),
    steps: about('The most steps that it may take.', F.ceiling),
    maxSteps: withMeaning(F.ceiling, {
      description: 'Deprecated. It means the same as "steps".',
      aliasOf: 'steps',
    }),
    disable: about(
      'If true, it is not loaded.',
      F.restrictsWhen(true, D.boolean, { bars: 'everyone', byDefault: false }),
    ),
    hidden: about('If true, it is left out of the menu.', descriptive(D.boolean)),
    color: withMeaning(descriptive(colour), {
      description: 'Its colour on the screen.',
      suggestions: THEME_COLOURS,
    }),
    options: about("Settings for the model's provider.", descriptive(F.jsonMap)),
    ...ruleFields,
  },
  rules: [
    {
      field: 'permission',
      holds: ({ permission }) =>
        typeof permission !== 'object' ||
        WITHOUT_PATTERNS.every((name) => typeof permission[name] !== 'object'),
      expected: `an action, and no map of patterns, for ${WITHOUT_PATTERNS.join(', ')}`,
    },
  ],
});

export const opencodeCommand = defineProfile({
  name: 'opencode-command',
  fields: {
    ...shared,
    agent: about(
      'The agent that runs it, and whose permissions apply.',
      withMeaning(F.hasAuthority(D.string), { delegates: true }),
    ),
    subtask: about('If true, it runs in a subagent.', D.boolean),
    template: about('The body takes its place.', descriptive(D.string)),
  },
});

export const opencodeSkill = defineProfile({
  name: 'opencode-skill',
  fields: { name: D.required(about('What it is called.', freeText)), description: shared.description },
});
