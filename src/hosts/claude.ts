// The fields in Claude Code's documentation of 2026-08-22.
import * as D from '../decoders/index.js';
import { defineProfile } from '../decoders/profile.js';
import {
  argumentHint,
  atMost,
  descriptive,
  name,
  prose,
  restrictsWhen,
  text,
  toolAllowList,
  toolDenyList,
  toolGrant,
  turnLimit,
} from './fields.js';

const effort = D.literal('low', 'medium', 'high', 'xhigh', 'max');
const jsonMap = D.record(D.json);

export const claudeSkill = defineProfile({
  name: 'claude-skill',
  fields: {
    name,
    description: prose,
    when_to_use: prose,
    license: prose,
    compatibility: atMost(500, prose),
    'argument-hint': argumentHint,
    metadata: descriptive(jsonMap),
    'allowed-tools': toolGrant,
    'disallowed-tools': toolDenyList,
    'disable-model-invocation': restrictsWhen(true, D.looseBoolean),
    'user-invocable': restrictsWhen(false, D.looseBoolean),
    background: D.looseBoolean,
    arguments: D.stringList,
    paths: D.globList,
    hooks: jsonMap,
    context: D.literal('fork'),
    model: text,
    effort,
    agent: text,
    shell: D.literal('bash', 'powershell'),
  },
});

export const claudeAgent = defineProfile({
  name: 'claude-agent',
  fields: {
    name: D.required(
      D.refine(name, (value) => !/^-|:/.test(value), 'a name with no colon and no leading dash'),
    ),
    description: D.required(prose),
    color: descriptive(text),
    tools: toolAllowList,
    disallowedTools: toolDenyList,
    maxTurns: turnLimit,
    permissionMode: D.literal(
      'default',
      'manual',
      'acceptEdits',
      'auto',
      'dontAsk',
      'bypassPermissions',
      'plan',
    ),
    skills: D.stringList,
    hooks: jsonMap,
    mcpServers: D.union(D.array(D.json), jsonMap),
    background: D.boolean,
    model: text,
    effort,
    initialPrompt: text,
    memory: D.literal('user', 'project', 'local'),
    isolation: D.literal('worktree'),
  },
});
