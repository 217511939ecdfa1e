import { withMeaning } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import * as F from '../fields.js';

function isSkillName(typed: string): boolean {
  // Nothing this long comes down to 64, and normalising a run of combining marks takes quadratic time.
  if (typed.length > 1024) return false;
  const value = typed.normalize('NFKC');
  // Scripts without case count as lower-case, and many of them spell with combining marks.
  const isWord = (word: string): boolean => /^[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}]*$/u.test(word);
  return F.codePointCount(value) <= 64 && value === value.toLowerCase() && value.split('-').every(isWord);
}

const name = withMeaning(
  D.refine(F.name, isSkillName, 'at most 64 lower-case letters, digits and single inner hyphens'),
  {
    description: "What the skill is called. It must be the name of the skill's folder.",
    namesDirectory: true,
  },
);
const description = F.notBlank(F.atMost(1024, F.description));

export const agentskills = defineProfile({
  name: 'agentskills',
  fields: {
    name: D.required(name),
    description: D.required(description),
    license: F.license,
    compatibility: F.compatibility,
    metadata: F.customData(D.record(D.scalarText)),
    'allowed-tools': F.about('Tools that it may use without asking.', F.grant(D.stringList, {})),
  },
});
