// How Gemini CLI reads its agents and skills.
import { allBut } from '../broken-headers.js';
import { DROPPED } from '../mistakes.js';
import type { Metadata, Reader } from '../reader.js';
import { IGNORES_EVERY_RESTRICTION } from '../skills.js';
import { geminiAgent, geminiSkill, isRemote } from './profiles.js';

function effective(metadata: Metadata): Metadata {
  const { tools, ...rest } = metadata;
  const isLimited = Array.isArray(tools) && !tools.includes('*');
  return isRemote(metadata)
    ? metadata
    : { max_turns: 30, timeout_mins: 10, ...rest, ...(isLimited && { tools }) };
}

export const agent: Reader = {
  profile: geminiAgent,
  effective,
  onRefusal: { happens: DROPPED },
  onBrokenHeader: [{ program: 'Gemini CLI', drops: allBut() }],
};

const NO_HEADER = ['unclosed', 'late', 'spaced'] as const;

export const skill: Reader = {
  profile: geminiSkill,
  onRefusal: { happens: DROPPED },
  // Where YAML fails, it picks the name and the description out of the lines.
  onBrokenHeader: [{ program: 'Gemini CLI', loads: allBut(...NO_HEADER, 'duplicate'), drops: NO_HEADER }],
  ignores: IGNORES_EVERY_RESTRICTION,
};
