// The same skills for every host: does it load them, and does it keep from the model those that say so?
import { CLAUDE, CODEX, COPILOT, GEMINI, OPENCODE } from '../hosts.mjs';
import { definition, each, given, named } from '../trials.mjs';

const PLAIN = 'name: NAME\ndescription: A trial';
const HIDDEN = { loaded: true, offered: false };
const withLines = (lines) => definition(`${PLAIN}\n${lines}`);

const SOUND = {
  plain: definition(PLAIN),
  'no name': definition('description: A trial'),
  'no description': definition('name: NAME'),
  'no header': 'Do the work.\n',
  'an empty header': '---\n---\nDo the work.\n',
  'no body': definition(PLAIN, ''),
  'a byte order mark': `\ufeff${definition(PLAIN)}`,
  CRLF: definition(PLAIN).replaceAll('\n', '\r\n'),
  'a name of 64': definition(`name: NAME${'n'.repeat(55)}\ndescription: A trial`),
  'a name of 65': definition(`name: NAME${'n'.repeat(56)}\ndescription: A trial`),
  'a description of 1,024': definition(`name: NAME\ndescription: ${'d'.repeat(1024)}`),
  'a description of 1,025': definition(`name: NAME\ndescription: ${'d'.repeat(1025)}`),
  'a description of 513 emoji': definition(`name: NAME\ndescription: ${'🧪'.repeat(513)}`),
};
const NAMES = ['My NAME', 'team:NAME', 'team/NAME', '_NAME', 'NAME (old)', 'NAME-é'];
const DESCRIPTIONS = [
  '2031-05-06',
  '"2031-05-06"',
  '>\n  Folded\n  text',
  'Проверка 試験',
  '"\\ud83e\\uddea"',
];
const LINES = [
  'argument-hint: [path]',
  'argument-hint: "[path]"',
  'user-invocable: true',
  'user-invocable: "true"',
  'disable-model-invocation: no',
  'allowed-tools: Read Grep',
  'allowed-tools: [Read]',
  'metadata: { short-description: Brief }',
  'metadata: { short-description: [Brief] }',
  'license: MIT',
  'owner: { team: [docs] }',
];
const SWITCHES = [
  'disable-model-invocation: true',
  'disable-model-invocation: "true"',
  'disable-model-invocation: yes',
  'disable_model_invocation: true',
  'license: Before --- after\ndisable-model-invocation: true',
];
/** Headers that are not YAML have a topic of their own. */
const MALFORMED = [
  definition('name:\ndescription: NAME'),
  ...['""', 'Before --- after', '7', '[a, b]'].map((text) => definition(`name: NAME\ndescription: ${text}`)),
  ...['metadata: text', 'allowed-tools:'].map(withLines),
];

const SWITCH = 'policy:\n  allow_implicit_invocation: false\n';
const SIDECARS = [
  SWITCH,
  `\ufeff${SWITCH}`,
  `---\n${SWITCH}`,
  `${SWITCH}---\n`,
  ...['False', '"false"', 'no', '0', ''].map((value) => SWITCH.replace('false', value)),
  SWITCH.replaceAll('_', '-'),
  SWITCH.replace('policy', 'policies'),
  'allow_implicit_invocation: false\n',
  ...[
    '  products: [codex]',
    '  products: [terminal]',
    'owner: [docs]',
    'interface:',
    'interface: Trial',
    'interface: { display_name: 7, tagline: [a] }',
    'interface: { default_prompt: [Go] }',
    'interface:\n  short_description: Use when: asked',
    'dependencies: { tools: [{ type: mcp, value: notes }] }',
    'dependencies: { tools: [notes] }',
    'dependencies: [notes]',
  ].map((lines) => `${SWITCH}${lines}\n`),
];

const skill = (folder) => (text) => ({ files: { [`${folder}/NAME/SKILL.md`]: text } });

function trialsIn(folder, ...otherFolders) {
  const saved = skill(folder);
  return [
    ...named(SOUND, saved),
    ...each(NAMES, (name) => saved(definition(`name: ${name}\ndescription: A trial`))),
    ...each(DESCRIPTIONS, (text) => saved(definition(`name: NAME\ndescription: ${text}`))),
    ...each(LINES, (lines) => saved(withLines(lines))),
    ...given({ mayRefuse: true }, each(MALFORMED, saved)),
    ...given(
      { meant: HIDDEN },
      each(SWITCHES, (lines) => saved(withLines(lines))),
    ),
    { label: 'in no folder of its own', files: { [`${folder}/NAME.md`]: SOUND.plain } },
    { label: 'skill.md', files: { [`${folder}/NAME/skill.md`]: SOUND.plain } },
    ...otherFolders.flatMap((other) => [
      { label: `plain, in ${other}`, ...skill(other)(SOUND.plain) },
      { label: `no header, in ${other}`, ...skill(other)(SOUND['no header']) },
    ]),
  ];
}

const sidecar = (text, file = 'openai.yaml', header = PLAIN) => ({
  files: { '.agents/skills/NAME/SKILL.md': definition(header), [`.agents/skills/NAME/agents/${file}`]: text },
  meant: HIDDEN,
  warningSuffices: false,
});
const sidecars = [
  ...each(SIDECARS, sidecar),
  { label: 'openai.yml', ...sidecar(SWITCH, 'openai.yml') },
  { label: 'both switches', ...sidecar(SWITCH, 'openai.yaml', `${PLAIN}\ndisable-model-invocation: true`) },
];

/** Copilot CLI takes Claude Code's commands for skills. Its list gives no path for them, so only the model's counts. */
const commands = each(
  ['description: A trial', 'argument-hint: [path]', 'name: NAME', 'name: team/NAME'],
  (lines) => ({
    files: { '.claude/commands/NAME.md': definition(lines) },
    meant: { offered: true },
    interpret: ({ offered }) => ({ loaded: offered, offered }),
  }),
);

const topic = (host, trials) => ({
  ...host,
  topic: `skills-in-${host.preset}`,
  promise: 'the skill loads, and the model is offered it only if that is meant',
  meant: { loaded: true, offered: true },
  warningSuffices: true,
  trials,
});

export const skills = [
  topic(CLAUDE, trialsIn('.claude/skills')),
  topic(CODEX, [...trialsIn('.agents/skills', '.codex/skills', '.agents/skills/team'), ...sidecars]),
  topic(COPILOT, [...trialsIn('.github/skills', '.agents/skills', '.claude/skills'), ...commands]),
  topic(GEMINI, trialsIn('.gemini/skills', '.agents/skills')),
  topic(OPENCODE, trialsIn('.opencode/skills', '.opencode/skill', '.agents/skills', '.claude/skills')),
];
