import fc from 'fast-check';
import {
  anyJsonMap,
  asItself,
  atMost,
  count,
  hint,
  type Kind,
  narrowed,
  nonEmptyText,
  oneOf,
  spelled,
  wrongType,
  wrongValue,
} from '../kinds.js';
import { globList, stringList, wordDenyList, wordList } from '../list-kinds.js';
import { text } from '../text.js';
import { finiteNumber, list, mapping } from '../values.js';
import { toJson } from '../yaml/node.js';
import type { Model } from './model.js';

const nothing = fc.constant(null);

const skillFlag: Kind = {
  accepted: fc.oneof(
    spelled(true, true, 'true', 'tRuE', 'yes', 'YES', 'on', '1', { verbatim: '1' }),
    spelled(false, false, 'false', 'fAlSe', 'no', 'No', 'OFF', '0', { verbatim: '0' }),
  ),
  refused: wrongType(
    fc.constantFrom('treu', 'y', '', ' yes', 2, { verbatim: '1.0' }),
    nothing,
    list,
    mapping,
  ),
};

const agentFlag: Kind = {
  accepted: fc.oneof(spelled(true, true, 'true'), spelled(false, false, 'false')),
  refused: wrongType(fc.constantFrom('treu', 'yes', 'off', 'True', 'tRuE', 0, 1), nothing, list),
};

const effort: Kind = {
  accepted: asItself(fc.constantFrom('low', 'medium', 'high', 'xhigh', 'max', 1, 80)),
  refused: fc.oneof(
    wrongType(nothing, fc.boolean(), list),
    wrongValue(fc.constantFrom('none', 'High', '3', '', 1.5)),
  ),
};

const agentName = narrowed(
  text.filter((name) => !/^-|:/.test(name)),
  fc.oneof(
    text.map((name) => `-${name}`),
    text.map((name) => `${name}:a`),
  ),
);

const skill = {
  name: nonEmptyText,
  description: nonEmptyText,
  when_to_use: nonEmptyText,
  license: nonEmptyText,
  model: nonEmptyText,
  agent: nonEmptyText,
  compatibility: atMost(500),
  'argument-hint': hint,
  metadata: anyJsonMap,
  hooks: anyJsonMap,
  'allowed-tools': wordList,
  'disallowed-tools': wordDenyList,
  disallowedTools: wordDenyList,
  'disable-model-invocation': skillFlag,
  'user-invocable': skillFlag,
  background: skillFlag,
  arguments: stringList,
  paths: globList,
  context: oneOf('fork', 'inline'),
  shell: oneOf('bash', 'powershell'),
  effort,
};

const agent = {
  name: agentName,
  description: nonEmptyText,
  model: nonEmptyText,
  color: nonEmptyText,
  initialPrompt: nonEmptyText,
  observer: nonEmptyText,
  observerMessage: nonEmptyText,
  tools: wordList,
  disallowedTools: wordDenyList,
  skills: stringList,
  maxTurns: count,
  autoCompactWindow: {
    accepted: asItself(fc.constantFrom(100_000, 250_000)),
    refused: fc.oneof(wrongType(text, nothing), wrongValue(fc.constantFrom(99_999, 100_000.5))),
  },
  background: agentFlag,
  omitClaudeMd: agentFlag,
  hooks: anyJsonMap,
  mcpServers: {
    accepted: fc.oneof(list, mapping).map((node) => ({ node, gives: toJson(node) })),
    refused: wrongType(text, nothing, finiteNumber),
  },
  permissionMode: oneOf('default', 'manual', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions', 'plan'),
  memory: oneOf('user', 'project', 'local'),
  isolation: oneOf('worktree', 'remote'),
  effort,
};

export const CLAUDE = {
  'claude-skill': { profile: 'claude-skill', fields: skill },
  'claude-agent': { profile: 'claude-agent', fields: agent, required: ['name', 'description'] },
  'claude-plugin-agent': { profile: 'claude-plugin-agent', fields: agent },
} satisfies Record<string, Model>;
