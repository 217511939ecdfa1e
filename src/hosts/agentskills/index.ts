import { findUnknownKeys } from '../../core/decoders/struct.js';
import type { Host, Inspection } from '../host.js';
import { agentskills as profile } from './profiles.js';

/** The standard allows no other keys. Hosts read past them, so the decoder does too, and only the checker objects. */
const unknownKeys: Inspection = ({ role, fields, document }) =>
  role.profile === profile ? findUnknownKeys(fields, document.root) : [];

/** A standard that many hosts follow, so it has no folder of its own. */
export const agentskills: Host<'agentskills'> = {
  name: 'agentskills',
  title: 'Agent Skills',
  sources: ['Read: the Agent Skills specification of 2026-08-09.'],
  readings: [{ profile, remarks: { 'unknown-field': [unknownKeys] } }],
  homes: [],
  roots: [],
  fallbacks: [{ holds: /(^|\/)skill\.md$/i, kind: 'skill', profile }],
};
