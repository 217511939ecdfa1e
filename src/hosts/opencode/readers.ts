// How OpenCode reads its agents, commands and skills.
import { allBut } from '../broken-headers.js';
import { DROPPED } from '../mistakes.js';
import type { Metadata, Reader, Reading } from '../reader.js';
import { IGNORES_EVERY_RESTRICTION } from '../skills.js';
import { mergedAgent } from './layers.js';
import { opencodeAgent, opencodeCommand, opencodeSkill } from './profiles.js';

export const FATAL = 'the whole configuration fails to load';

function effectiveAgent(
  { tools: _tools, maxSteps: _steps, ...values }: Metadata,
  reading: Reading,
): Metadata {
  const { rules, inherited, steps, disable } = mergedAgent(reading);
  return {
    ...values,
    ...(steps !== undefined && { steps }),
    ...(disable !== undefined && { disable }),
    permission: { rules, inherited },
  };
}

const REPAIRED = ['colon', 'colonAtEnd', 'colonOverLines', 'tab', 'spaced'] as const;

export const shared = {
  onRefusal: { happens: FATAL },
  models: {
    accepts: (name: string) => /^[^/\s]+\/\S|\{(env|file):/.test(name),
    hint: 'Write it as provider/model, such as anthropic/claude-sonnet-4-5, or remove the key.',
  },
};

/** What holds for an agent wherever it is defined. */
export const anyAgent = {
  ...shared,
  profile: opencodeAgent,
  effective: effectiveAgent,
  ignores: { tools: { hint: 'Deny the tools under "permission".', isFix: true } },
};

export const agent: Reader = {
  ...anyAgent,
  onBrokenHeader: [
    {
      program: 'OpenCode',
      loads: REPAIRED,
      losesKeys: allBut(...REPAIRED),
      // If it can quote a value or change a line end, it tries again, and gives the file up when that fails too.
      dropsInstead: /\r|^\w+: *[^\s"'].*:/m,
    },
  ],
};

export const command: Reader = { ...shared, profile: opencodeCommand, bodyCommands: [/!`([^`]+)`/g] };

/** Whether it heeds `user-invocable` is not known. */
const { tools, modelInvocation } = IGNORES_EVERY_RESTRICTION;

export const skill: Reader = {
  profile: opencodeSkill,
  onRefusal: { happens: DROPPED },
  onBrokenHeader: [{ program: 'OpenCode', loads: REPAIRED, drops: allBut(...REPAIRED) }],
  ignores: { tools, modelInvocation },
};
