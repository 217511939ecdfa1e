// How Copilot reads its agents, prompts, instructions and skills.
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { allBut, type BrokenHeaders } from '../broken-headers.js';
import * as F from '../fields.js';
import type { Metadata, Reader, Reading } from '../reader.js';
import { IGNORES_EVERY_RESTRICTION } from '../skills.js';
import { events } from './hooks.js';
import { copilotAgent, copilotInstructions, copilotPrompt, copilotSkill } from './profiles.js';
import { CLI, losesTools, VS_CODE } from './programs.js';

/** VS Code reads past a wrong value, and Copilot CLI drops the file for most of them. */
const onRefusal = { happens: 'the key is ignored or the file is dropped' };

const IN_VS_CODE: BrokenHeaders = {
  program: VS_CODE,
  loads: ['colon', 'colonOverLines'],
  losesKeys: ['hint'],
};
const IN_BOTH: readonly BrokenHeaders[] = [
  { program: CLI, loads: ['spaced'], drops: allBut('spaced') },
  IN_VS_CODE,
];

/** Naming an agent lets it be started even if it forbids that, so a list is not provably less than none. */
function effectiveAgent({ tools, agents = ['*'], ...rest }: Metadata, reading: Reading): Metadata {
  const isLimited = Array.isArray(tools) && !tools.includes('*') && !losesTools(reading);
  return { ...effectiveFlags(rest), agents, ...(isLimited && { tools }) };
}

/** Beside each other the two keys stay apart, since VS Code follows `infer` and Copilot CLI the other. */
function effectiveFlags({ 'user-invocable': byUser, ...flags }: Metadata): Metadata {
  const { infer, 'disable-model-invocation': disables, ...rest } = flags;
  const byModel = disables === true || infer === false ? { ...rest, 'disable-model-invocation': true } : rest;
  return {
    ...(infer !== undefined && disables !== undefined ? flags : byModel),
    ...(byUser === false && { 'user-invocable': byUser }),
  };
}

export const agent: Reader = {
  profile: copilotAgent,
  effective: effectiveAgent,
  onRefusal,
  onBrokenHeader: IN_BOTH,
  hooks: { events },
  ignores: {
    tools: { program: CLI, hint: 'List its tools under "tools", which both hosts honour.', isFix: true },
  },
};

export const prompt: Reader = {
  profile: copilotPrompt,
  effective: ({ mode, ...rest }) =>
    mode === undefined ? rest : 'agent' in rest ? { ...rest, mode } : { ...rest, agent: mode },
  onBrokenHeader: [IN_VS_CODE],
};

/** For a file that is checked by itself, whose caller means to decode it. */
export const strictInstructions: Reader = { profile: copilotInstructions, onBrokenHeader: [IN_VS_CODE] };

/** Both programs read past much broken YAML, so in a project only a lost scope is reported. */
export const instructions: Reader = { profile: copilotInstructions, judgesBrokenHeader: true };

export const claudeRule: Reader = {
  profile: defineProfile({ name: 'claude-rule-in-copilot', fields: { paths: F.descriptive(D.json) } }),
  judgesBrokenHeader: true,
  ignoresUnknownKeys: true,
};

export const skill: Reader = {
  profile: copilotSkill,
  effective: effectiveFlags,
  onRefusal,
  onBrokenHeader: IN_BOTH,
  ignores: { tools: { ...IGNORES_EVERY_RESTRICTION.tools, program: CLI } },
};
