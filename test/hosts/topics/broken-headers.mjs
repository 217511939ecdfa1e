// Headers that we refuse. Our finding says what each host does with the file, and these trials hold it to that.
import { BODY } from '../files.mjs';
import { CLAUDE, CODEX, COPILOT, GEMINI, OPENCODE } from '../hosts.mjs';
import { definition } from '../trials.mjs';

const DESCRIPTIONS = [
  'Use when: asked',
  'Use when: "asked"',
  'Use when asked:',
  'Use when: asked\n  or told',
  'Use when: asked\n\n  <example>\n  user: Go\n  </example>',
  'Use when asked\n\n  <example>\n  user: Go\n  </example>',
  'Use when\n  asked: or told',
  'Use when asked\nExample: it is: so',
  'Use when asked\n<example>\nOr told\n</example>',
  '"Quoted" and more',
  "'It's quoted'",
  '"Never closed',
  '`code` and more',
  '@team only',
  '*Bold* words',
  '[Draft] words',
  'A trial\ndescription: Again',
  'A trial\nlicense: MIT\nlicense: MIT',
  'A trial\nargument-hint: [from] [to]',
  'A trial\nnotes:\n\tteam: docs',
  'A trial\nnotes:\n  note: Use when: asked',
  'A trial\nnotes:\n  *: deny',
  'A trial\nargument-hint: [--all | path] <depth>',
  'A trial\nargument-hint: path: where',
  'Use when: asked, as in\\n<example>\\nuser: "Go"\\n</example>',
  'Use when: asked. Examples:',
  'Use when: asked\nnotes: >\n  Folded',
  'Use when: asked\nnotes: { team: docs }',
  'Use when: asked\nargument-hint: [from] [to]',
  'Use when: asked\nlicense: MIT\nlicense: MIT',
];

/** The restriction stands below the mistake, where it is most easily lost. */
function trialsAt(path, restriction, files) {
  const text = (description) =>
    definition(`name: NAME\ndescription: ${description}\n${restriction}`.trimEnd(), `${BODY}\n`);
  const sound = text('A trial');
  const broken = [
    ...DESCRIPTIONS.map(text),
    `\n${sound}`,
    sound.replace('---', '--- '),
    sound.replace('\n---\n', '\n'),
  ];
  return [sound, ...broken, ...broken.map((each) => each.replaceAll('\n', '\r\n'))].map((content) => ({
    label: content,
    files: { ...files, [path]: content },
  }));
}

const topic = (host, name, keys, ...trials) => ({
  ...host,
  topic: `broken-${name}`,
  promise: 'the file loads as meant',
  mayRefuse: true,
  ...keys,
  trials: trials.flat(),
});

function skills(host, folder, restriction = '') {
  const keys = { reader: `skills-in-${host.preset}`, meant: { loaded: true, offered: restriction === '' } };
  return topic(host, `${host.preset}-skills`, keys, trialsAt(`${folder}/NAME/SKILL.md`, restriction));
}

/** For the readers that give an agent's tools, or null if it is not loaded. */
const withoutTool = (reader, tool) => ({
  reader,
  meant: { loaded: true, hasShell: false },
  interpret: (tools) => ({ loaded: tools !== null, hasShell: tools?.includes(tool) }),
});

const MANUAL = 'disable-model-invocation: true';
const KIT = { 'kit/.claude-plugin/plugin.json': { name: 'kit' } };

export const brokenHeaders = [
  skills(CLAUDE, '.claude/skills', MANUAL),
  skills(CODEX, '.agents/skills'),
  skills(COPILOT, '.github/skills', MANUAL),
  skills(GEMINI, '.gemini/skills'),
  skills(OPENCODE, '.opencode/skills'),
  topic(
    CLAUDE,
    'claude-agents',
    withoutTool('claude-agent', 'Bash'),
    trialsAt('.claude/agents/NAME.md', 'tools: [Read, Grep]'),
    trialsAt('kit/agents/NAME.md', 'tools:\n  - Read', KIT).map((trial) => ({ ...trial, plugin: 'kit' })),
  ),
  topic(
    COPILOT,
    'copilot-agents',
    { reader: 'agents-in-copilot', meant: { loaded: true, shellAsSubagent: false, shellAsMain: false } },
    trialsAt('.github/agents/NAME.agent.md', 'tools: [read]'),
  ),
  topic(
    GEMINI,
    'gemini-agents',
    withoutTool('gemini-agent', 'run_shell_command'),
    trialsAt('.gemini/agents/NAME.md', 'tools: [read_file]'),
  ),
  topic(
    OPENCODE,
    'opencode-agents',
    withoutTool('opencode-agent', 'bash'),
    trialsAt('.opencode/agents/NAME.md', 'permission:\n  bash: deny'),
  ),
];
