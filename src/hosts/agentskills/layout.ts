import { findUnknownKeys } from '../../core/decoders/struct.js';
import type { Host } from '../host.js';
import type { Check, Reader } from '../reader.js';
import { anySkill } from '../skills.js';
import { agentskills as profile } from './profiles.js';
import { refusedByValidator } from './validator.js';

/** The standard allows no other keys. Hosts read past them, so the decoder does too, and only the checker objects. */
const unknownKeys: Check = ({ role, fields, source }) =>
  role.profile === profile ? findUnknownKeys(fields, source.root) : [];

const reader: Reader = { profile, ignoresUnknownKeys: true, checks: [unknownKeys, refusedByValidator] };

/** A standard that many hosts follow, so it has no folder of its own. */
export const agentskills: Host<'agentskills'> = {
  name: 'agentskills',
  title: 'Agent Skills',
  sources: [
    'Read: the Agent Skills specification of 2026-08-09.',
    'Run: its validator, skills-ref, on 2026-12-29.',
  ],
  facts: [],
  readers: [reader],
  folders: [],
  roots: [],
  fallbacks: [anySkill(reader)],
};
