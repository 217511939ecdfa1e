// Skills that Codex drops, or offers to the model against their author's wish.
import type { Pair } from '../../../core/header/tree.js';
import { definition } from '../../claude/examples.js';
import type { Fact } from '../../fact.js';
import { BYTE_ORDER_MARK, ESCAPED_EMOJI, SYMLINK } from '../../mistakes.js';
import { pairsIn } from '../../servers.js';
import { RUN } from '../evidence.js';
import { asSkill, skillWith } from '../examples.js';
import { skill } from '../readers.js';
import { isFalse } from '../settings.js';
import { SWITCH, sidecar } from '../sidecar.js';

const SKILL = '.codex/skills/NAME/SKILL.md';
const PLAIN = 'description: A trial';

function dropped(bad: Record<string, string | object>) {
  return { bad, good: skillWith(PLAIN), trial: asSkill({ loaded: true }) };
}

function notHidden(sidecars: readonly string[], file = 'openai.yaml') {
  const beside = (text: string, name: string) => ({
    ...skillWith(PLAIN),
    [`.codex/skills/NAME/agents/${name}`]: text,
  });
  return {
    bad: sidecars.map((text) => beside(text, file)),
    good: beside(switchedOff(), 'openai.yaml'),
    trial: asSkill({ loaded: true, offered: false }),
  };
}

function switchedOff(value = 'false'): string {
  return `policy:\n  ${SWITCH}: ${value}\n`;
}

function pairsBelow(pair: Pair): Pair[] {
  return [pair, ...pairsIn(pair.value).flatMap(pairsBelow)];
}

export const skillFacts: readonly Fact[] = [
  {
    id: 'bom-hides-header',
    seen: RUN,
    in: [skill],
    ...BYTE_ORDER_MARK,
    examples: () => dropped({ [SKILL]: `\uFEFF${definition(PLAIN)}` }),
  },
  {
    id: 'skill-is-a-symlink',
    seen: RUN,
    in: [skill],
    ...SYMLINK,
    remedy: "Put a copy here, or link the skill's folder instead.",
    examples: () => dropped({ [SKILL]: { symlink: '../../../NAME.md' }, 'NAME.md': definition(PLAIN) }),
  },
  {
    id: 'escaped-emoji',
    seen: RUN,
    in: [skill],
    ...ESCAPED_EMOJI,
    examples: () => dropped(skillWith('description: "\\ud83e\\uddea"')),
  },
  {
    id: 'skill-needs-description',
    seen: RUN,
    code: 'missing-field',
    effect: 'loses-file',
    message: 'It drops a skill that has no description.',
    examples: () => dropped(skillWith('license: MIT')),
  },
  {
    id: 'skill-lies-out-of-reach',
    seen: RUN,
    code: 'not-loaded',
    effect: 'loses-file',
    message: 'It does not look for a skill more than six folders deep.',
    examples: () => dropped(skillWith(PLAIN, '.codex/skills/a/b/c/d/e/f/NAME/SKILL.md')),
  },
  {
    id: 'header-cannot-hide-skill',
    seen: RUN,
    code: 'ignored-field',
    effect: 'loses-restriction',
    message: 'It ignores "disable-model-invocation". Only agents/openai.yaml keeps a skill from the model.',
    examples: () => ({ ...notHidden([]), bad: skillWith(`${PLAIN}\ndisable-model-invocation: true`) }),
  },
  {
    id: 'sidecar-fails-open',
    seen: RUN,
    code: 'invalid-type',
    effect: 'loses-file',
    message: 'One wrong value in agents/openai.yaml makes it ignore the whole file, without a word.',
    examples: () => notHidden([switchedOff('"false"'), `${switchedOff()}interface: Trial\n`]),
  },
  {
    id: 'sidecar-needs-its-ending',
    seen: RUN,
    code: 'not-loaded',
    effect: 'loses-file',
    message: 'It does not read agents/openai.yml.',
    examples: () => notHidden([switchedOff()], 'openai.yml'),
  },
  {
    id: 'switch-is-outside-policy',
    seen: RUN,
    in: [sidecar],
    code: 'ignored-field',
    effect: 'loses-restriction',
    when: ({ source: { root } }) =>
      root.pairs
        .filter(({ key }) => key !== 'policy')
        .flatMap(pairsBelow)
        .filter(({ key, value }) => key.replaceAll('-', '_') === SWITCH && isFalse(value))
        .map(({ keyAt }) => ({ at: keyAt })),
    message: `Codex reads "${SWITCH}" only under a top-level "policy", so the model can still invoke the skill.`,
    remedy: 'Move it there, indented.',
    examples: () => notHidden([`${SWITCH}: false\n`, switchedOff().replace('policy', 'policies')]),
  },
];
