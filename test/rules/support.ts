// Runs the rules on one header, with no project around it.
import { succeed } from '../../src/core/diagnostics/fault.js';
import { reportedFaults } from '../../src/engine/faults.js';
import { wordsOf } from '../../src/engine/findings.js';
import { readContent } from '../../src/engine/read.js';
import { roleOfProfile } from '../../src/hosts/hosts.js';
import { profiles } from '../../src/index.js';
import { md } from '../support/tree.js';

export const AGENT = 'claude-agent';
export const SKILL = 'claude-skill';

export function faultsIn(text, profile, { levels = {}, ...role } = {}) {
  return reportedFaults(
    readContent(succeed(text), [{ ...roleOfProfile(profiles[profile]), ...role }]),
    levels,
  );
}

/** A file of the profile with these header lines, and what is found in it in that role. */
export function examined(profile, yaml, role) {
  const text = md(yaml, ...(profile === AGENT ? ['name: a', 'description: b'] : []));
  return { text, faults: faultsIn(text, profile, role) };
}

/** Each finding as its code and the text that it points at. */
export function found(profile, yaml, role) {
  const { text, faults } = examined(profile, yaml, role);
  return faults.map(({ code, at }) => `${code} ${text.slice(at.start, at.end)}`);
}

/** The message and the remedy of each finding. */
export function said(profile, yaml) {
  return examined(profile, yaml)
    .faults.map(wordsOf)
    .map(({ message, remedy }) => `${message} ${remedy}`)
    .join('\n');
}

/** The header lines once the first finding's suggestion is accepted. */
export function suggested(profile, yaml) {
  const { faults } = examined(profile, yaml);
  return faults[0].suggestion?.edits
    .reduceRight(
      (text, { start, end, text: put }) => text.slice(0, start) + put + text.slice(end),
      `---\n${yaml}`,
    )
    .slice('---\n'.length);
}
