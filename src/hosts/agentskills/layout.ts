import type { Host } from '../host.js';
import { anySkill } from '../skills.js';
import { facts, skill } from './facts.js';

/** A standard that many hosts follow, so it has no folder of its own. */
export const agentskills: Host<'agentskills'> = {
  name: 'agentskills',
  title: 'Agent Skills',
  sources: [
    'Read: the Agent Skills specification of 2026-08-09.',
    'Run: its validator, skills-ref, on 2026-12-29.',
  ],
  facts,
  readers: [skill],
  folders: [],
  roots: [],
  fallbacks: [anySkill(skill)],
};
