import { examine } from '../../src/check/examine.js';
import { profiles } from '../../src/index.js';
import { md } from '../support/tree.js';

/** A file of the profile with these header lines, and what is found in it in that role. */
export function examined(profile, yaml, role = {}) {
  const text = md(yaml, ...(profile === 'claude-agent' ? ['name: a', 'description: b'] : []));
  const { faults } = examine(text, { profile: profiles[profile], ...role }, role.levels);
  return { text, faults };
}

/** Each finding as its code and the text that it points at. */
export function found(profile, yaml, role) {
  const { text, faults } = examined(profile, yaml, role);
  return faults.map(({ code, at }) => `${code} ${text.slice(at.start, at.end)}`);
}

export function said(profile, yaml) {
  return examined(profile, yaml)
    .faults.map(({ expected, hint }) => `${expected}. ${hint}`)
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

export const AGENT = 'claude-agent';
export const SKILL = 'claude-skill';
