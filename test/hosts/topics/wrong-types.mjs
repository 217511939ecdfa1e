// A wrong value under a key that only describes. Where we only warn, the file must load and keep its restriction.
import { BODY } from '../files.mjs';
import { CLAUDE } from '../hosts.mjs';
import { definition, each } from '../trials.mjs';

const VALUES = ['{ a: [b] }', '[{ a: b }]', '[a, b]', '7', 'true', '', '""', 'words'];

/** The first trial is sound, and the last one loses its restriction, which shows that the reader can tell. */
function trialsAt(path, restriction, keys, files) {
  const lines = keys.flatMap((key) => VALUES.map((value) => `${key}: ${value}`));
  const headerWith = (line) =>
    ['name: NAME', 'description: A trial'].filter((own) => !line.startsWith(own.split(' ')[0])).concat(line);
  return each(['notes: none', ...lines, 'notes: a --- b'], (line) => ({
    files: { ...files, [path]: definition([...headerWith(line), restriction].join('\n'), `${BODY}\n`) },
  }));
}

const topic = { ...CLAUDE, promise: 'the file loads and keeps its restriction' };
const AGENT_KEYS = ['color', 'effort', 'autoCompactWindow', 'description', 'model'];
const KIT = { 'kit/.claude-plugin/plugin.json': { name: 'kit' } };

export const wrongTypes = [
  {
    ...topic,
    topic: 'wrong-types-in-claude-skills',
    reader: 'skills-in-claude',
    meant: { loaded: true, offered: false },
    trials: trialsAt('.claude/skills/NAME/SKILL.md', 'disable-model-invocation: true', [
      ...['name', 'description', 'when_to_use', 'license', 'compatibility'],
      ...['argument-hint', 'metadata', 'arguments', 'effort', 'model', 'shell'],
    ]),
  },
  {
    ...topic,
    topic: 'wrong-types-in-claude-agents',
    reader: 'claude-agent',
    meant: { loaded: true, hasShell: false },
    interpret: (tools) => ({ loaded: tools !== null, hasShell: tools?.includes('Bash') }),
    trials: [
      ...trialsAt('.claude/agents/NAME.md', 'tools: Read', AGENT_KEYS),
      ...trialsAt('kit/agents/NAME.md', 'tools: Read', AGENT_KEYS, KIT).map((trial) => ({
        ...trial,
        plugin: 'kit',
      })),
    ],
  },
];
