import { type Decoder, withBounds, withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { wordDenyList, wordList } from '../../core/decoders/lists.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { orSpelled } from '../../core/decoders/scalars.js';
import * as F from '../fields.js';
import { TOOLS_IN } from './tools.js';

const { about, text } = F;

const skillGrant = F.grant(wordList, TOOLS_IN.skillGrant);
const skillDenyList = F.denyList(wordDenyList, TOOLS_IN.skillDenyList);
const agentAllowList = F.allowList(wordList, TOOLS_IN.agentAllowList);
const agentDenyList = F.denyList(wordDenyList, TOOLS_IN.agentDenyList);
const skillFlag = orSpelled(D.looseBoolean, /^([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee])$/);
const agentFlag = orSpelled(D.boolean, /^(true|false)$/);

export const MODEL_ALIASES = [
  'inherit',
  'default',
  'sonnet',
  'opus',
  'haiku',
  'fable',
  'best',
  'opusplan',
  'sonnet[1m]',
  'opus[1m]',
];

const model = withMeaning(text, {
  description: 'The model that runs it: an alias, a full ID, or "inherit".',
  holds: 'model',
  suggestions: MODEL_ALIASES,
});
const effort = about(
  'How hard the model thinks.',
  F.holding('model', D.union(D.literal('low', 'medium', 'high', 'xhigh', 'max'), D.integer)),
);

export const permissionMode = withMeaning(
  D.literal('default', 'manual', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions', 'plan'),
  {
    holds: 'mode',
    restrictiveValues: ['plan'],
    modes: {
      widest: 'bypassPermissions',
      narrower: { acceptEdits: ['default', 'dontAsk', 'plan'] },
      aliases: { manual: 'default' },
    },
  },
);

const hooks = withMeaning(F.jsonMap, {
  description: 'Handlers that run at events, by the name of the event.',
  holds: 'hooks',
  hasAuthority: true,
  hasClaudeHooks: true,
});

export const claudeSkill = defineProfile({
  name: 'claude-skill',
  fields: {
    name: about("A label. In a plugin's skill, it is also the last part of the command.", F.name),
    description: F.description,
    when_to_use: about('More on when the model should choose it.', F.prose),
    license: F.license,
    compatibility: F.compatibility,
    'argument-hint': F.argumentHint,
    metadata: F.customData(F.jsonMap),
    'allowed-tools': about('Tools that it may use without asking. It bars no other tool.', skillGrant),
    'disallowed-tools': about('Tools that are taken away while it is active.', skillDenyList),
    disallowedTools: about(
      'Read only where "disallowed-tools" is absent, and means the same.',
      withMeaning(skillDenyList, { aliasOf: 'disallowed-tools' }),
    ),
    ...F.invocation(skillFlag),
    background: about('If false, a fork runs in the foreground, with every tool.', skillFlag),
    arguments: about('Names for its arguments, in order.', D.stringList),
    paths: about('Globs of the files for which it is activated by itself.', F.hasAuthority(D.globList)),
    hooks,
    context: about('With "fork", it runs in a subagent.', F.hasAuthority(D.literal('fork', 'inline'))),
    model,
    effort,
    agent: withMeaning(F.forkAgent, { refersTo: 'agent' }),
    shell: about("The shell that runs the body's commands.", D.literal('bash', 'powershell')),
  },
});

const agentName: Decoder<string> = withBounds(
  D.refine(F.name, (value) => !/^-|:/.test(value), 'a name with no colon and no leading dash'),
  { pattern: '^[^-:][^:]*$' },
);

export const claudeAgent = defineProfile({
  name: 'claude-agent',
  fields: {
    name: D.required(agentName),
    description: D.required(F.description),
    color: withMeaning(F.descriptive(text), {
      description: 'Its colour on the screen.',
      suggestions: ['red', 'blue', 'green', 'yellow', 'purple', 'orange', 'pink', 'cyan'],
    }),
    tools: about('The only tools that it gets. Without the list, it gets every tool.', agentAllowList),
    disallowedTools: about('Tools that it does not get.', agentDenyList),
    maxTurns: F.turnLimit,
    permissionMode: about(
      "How it asks for permission. Without one, it takes its parent's mode.",
      permissionMode,
    ),
    skills: about('Skills whose text it starts with.', withMeaning(D.stringList, { refersTo: 'skill' })),
    hooks,
    mcpServers: about(
      'Servers whose tools it gets, as a list.',
      F.holding('servers', D.union(D.array(D.json), F.jsonMap)),
    ),
    background: about('If true, it runs in the background, with fewer tools.', agentFlag),
    model,
    effort,
    initialPrompt: about('The first turn, when it is the main agent.', F.delegating(text)),
    memory: about(
      'Where it keeps notes. This gives it Read, Write and Edit, whatever "tools" says.',
      F.hasAuthority(D.literal('user', 'project', 'local')),
    ),
    isolation: about(
      'Where it works, in place of the main checkout.',
      withMeaning(D.literal('worktree', 'remote'), { restrictiveValues: ['worktree', 'remote'] }),
    ),
    omitClaudeMd: about('If true, it does not get the CLAUDE.md files.', agentFlag),
    autoCompactWindow: about(
      'The number of tokens at which its context is compacted.',
      F.descriptive(F.wholeNumberFrom(100_000)),
    ),
    observer: about('Another agent, which is started to watch this one.', F.delegating(text)),
    observerMessage: about('What the observer is told.', text),
  },
});

export const claudePluginAgent = defineProfile({
  name: 'claude-plugin-agent',
  extends: claudeAgent,
  fields: { name: agentName, description: F.description },
});
