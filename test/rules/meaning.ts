import { expect } from 'vitest';
import { examine } from '../../src/check/examine.js';
import { profiles } from '../../src/index.js';
import { CHECKER_RULES } from '../../src/rules/registry.js';
import { md } from '../support/tree.js';

/** What holds of all that the checker's rules find: it says what was expected, and has a hint in whole sentences. */
export function worded(findings) {
  for (const { code, expected, hint, suggestion } of findings) {
    if (!CHECKER_RULES.some((rule) => rule.code === code)) continue;
    expect([expected, hint, suggestion?.title ?? 'None']).toEqual([
      expect.stringMatching(/^\S.*[^ .]$/),
      expect.stringMatching(/^[A-Z](?!.*( {2}|undefined)).*\S\.$/),
      expect.stringMatching(/^[A-Z]/),
    ]);
  }
  return findings;
}

/** A file of the profile with these header lines, and what is found in it in that role. */
export function examined(profile, yaml, role = {}) {
  const text = md(yaml, ...(profile === 'claude-agent' ? ['name: a', 'description: b'] : []));
  const { faults } = examine(text, { profile: profiles[profile], ...role }, role.levels);
  return { text, faults: worded(faults) };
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
