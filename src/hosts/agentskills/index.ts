import { findUnknownKeys } from '../../core/decoders/struct.js';
import { FILE_START, type Problem } from '../../core/diagnostics/fault.js';
import type { Host } from '../host.js';
import { type Check, nodeAt, type Reader } from '../reader.js';
import { anySkill } from '../skills.js';
import { agentskills as profile } from './profiles.js';

/** The standard allows no other keys. Hosts read past them, so the decoder does too, and only the checker objects. */
const unknownKeys: Check = ({ role, fields, source }) =>
  role.profile === profile ? findUnknownKeys(fields, source.root) : [];

/** The standard allows these, but its reference validator, which many catalogues run, does not. */
const refusedByValidator: Check = (reading) => {
  const { text, header, root } = reading.source;
  if (!header) return [];
  const problems: Problem[] = [];
  const add = (at: Problem['at'], cause: string, hint: string, field?: string): void =>
    void problems.push({ at, field, message: `"skills-ref validate" ${cause}.`, hint });

  if (text.startsWith('\uFEFF'))
    add(FILE_START, 'rejects a byte order mark', 'Save the file as UTF-8 without a BOM.');
  const cut = text.indexOf('---', header.start);
  if (cut < root.end)
    add(
      { start: cut, end: cut + 3 },
      'ends the header at these dashes, so it rejects the file or misses the keys below',
      'Remove a dash.',
    );
  for (const { key, value } of root.pairs) {
    const isFlow = value.kind === 'list' ? value.flowText !== undefined : value.kind === 'map' && value.flow;
    if (isFlow && reading.fields.has(key))
      add(
        value,
        'rejects brackets and braces',
        'Write a list as one string with spaces, and a map as indented lines.',
        key,
      );
  }
  const { name } = reading.values;
  if (typeof name === 'string' && /\p{M}/u.test(name.normalize('NFKC')))
    add(nodeAt(reading, 'name'), 'rejects a name with combining marks', 'Use a name without them.', 'name');
  return problems.map((problem) => ({ ...problem, code: 'validator-rejects' }));
};

const reader: Reader = { profile, ignoresUnknownKeys: true, checks: [unknownKeys, refusedByValidator] };

/** A standard that many hosts follow, so it has no folder of its own. */
export const agentskills: Host<'agentskills'> = {
  name: 'agentskills',
  title: 'Agent Skills',
  sources: [
    'Read: the Agent Skills specification of 2026-08-09.',
    'Run: its validator, skills-ref, on 2026-12-29.',
  ],
  readers: [reader],
  folders: [],
  roots: [],
  fallbacks: [anySkill(reader)],
};
