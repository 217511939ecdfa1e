// The fields in the Agent Skills specification of 2026-08-09.
import { marked } from '../decoders/core.js';
import * as D from '../decoders/index.js';
import { closed, defineProfile } from '../decoders/profile.js';
import { atMost, codePointCount, descriptive, name, prose, toolGrant } from './fields.js';

function isSkillName(typed: string): boolean {
  // Nothing this long comes down to 64, and normalising a run of combining marks takes quadratic time.
  if (typed.length > 1024) return false;
  const value = typed.normalize('NFKC');
  // Scripts without case count as lower-case, and many of them spell with combining marks.
  const isWord = (word: string): boolean => /^[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}]*$/u.test(word);
  return codePointCount(value) <= 64 && value === value.toLowerCase() && value.split('-').every(isWord);
}

const skillName = D.refine(
  name,
  isSkillName,
  'at most 64 lower-case letters, digits and single inner hyphens',
);
const description = D.refine(atMost(1024, prose), (value) => value.trim() !== '', 'text that is not blank');

export const agentskills = closed(
  defineProfile({
    name: 'agentskills',
    fields: {
      name: D.required(marked(skillName, { namesDirectory: true })),
      description: D.required(description),
      license: prose,
      compatibility: atMost(500, prose),
      metadata: descriptive(D.record(D.scalarText)),
      'allowed-tools': toolGrant,
    },
  }),
);
