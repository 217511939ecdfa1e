// How Copilot reads its agents, prompts, instructions and skills.
import { childOf } from '../../core/header/tree.js';
import { allBut, type BrokenHeaders } from '../broken-headers.js';
import { capitalFlags } from '../checks.js';
import { type Metadata, nodeAt, type Reader, type Reading } from '../reader.js';
import { IGNORES_EVERY_RESTRICTION, undescribed } from '../skills.js';
import { droppedAgents, droppedSkills } from './dropped.js';
import { losesTools, lostRestrictions } from './lost-restrictions.js';
import { copilotAgent, copilotInstructions, copilotPrompt, copilotSkill } from './profiles.js';
import { CLI, VS_CODE } from './programs.js';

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
  ignoredKeys: [
    {
      keys: ['infer'],
      when: ({ values }) => values.infer === values['disable-model-invocation'],
      because: `by ${CLI}, while VS Code follows it and ignores "disable-model-invocation"`,
      hint: 'The two contradict each other, so remove this one.',
      losesRestriction: () => true,
    },
    {
      keys: ['handoffs'],
      when: (reading) => {
        const node = nodeAt(reading, 'handoffs');
        return (
          node?.kind === 'list' &&
          node.items.some((item) => ['label', 'agent', 'prompt'].some((key) => !childOf(item, key)))
        );
      },
      because: 'where a handoff lacks a label, an agent or a prompt',
      hint: 'Give each handoff all three.',
    },
  ],
  ignores: {
    tools: { program: CLI, hint: 'List its tools under "tools", which both hosts honour.', isFix: true },
  },
  checks: [capitalFlags, droppedAgents, ...lostRestrictions],
};

export const prompt: Reader = {
  profile: copilotPrompt,
  effective: ({ mode, ...rest }) =>
    mode === undefined ? rest : 'agent' in rest ? { ...rest, mode } : { ...rest, agent: mode },
  onBrokenHeader: [IN_VS_CODE],
};

export const instructions: Reader = {
  profile: copilotInstructions,
  onBrokenHeader: [IN_VS_CODE],
  ignoredKeys: [
    {
      keys: ['applyTo'],
      when: (reading) => nodeAt(reading, 'applyTo')?.kind === 'list',
      because: 'as a list, so these instructions are never attached by path',
      hint: 'Write one string, with commas between the globs.',
    },
  ],
};

export const skill: Reader = {
  profile: copilotSkill,
  effective: effectiveFlags,
  onRefusal,
  onBrokenHeader: IN_BOTH,
  ignores: { tools: { ...IGNORES_EVERY_RESTRICTION.tools, program: CLI } },
  checks: [capitalFlags, ...droppedSkills, undescribed(VS_CODE)],
};
