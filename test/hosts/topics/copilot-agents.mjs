// Copilot CLI's own agents, and Claude Code's, which it loads too. Most are meant to have no shell.
import { COPILOT } from '../hosts.mjs';
import { definition, each, given, named } from '../trials.mjs';

const header = (lines) => `name: NAME\ndescription: A trial\n${lines}`;
const own = (lines, body) => ({ files: { '.github/agents/NAME.agent.md': definition(header(lines), body) } });
const claudes = (lines, body) => ({ files: { '.claude/agents/NAME.md': definition(header(lines), body) } });

const BODIES = { 'no body': '', 'a blank body': '\n  \n', 'only a comment': '<!-- Later. -->\n' };
const SERVER = 'type: local, command: "true", args: []';

export const copilotAgents = {
  ...COPILOT,
  topic: 'agents-in-copilot',
  promise: 'the agent loads, and has no shell unless that is meant',
  meant: { loaded: true, shellAsSubagent: false, shellAsMain: false },
  trials: [
    ...each(['tools: [read]', 'tools: []', 'tools: read, search'], own),
    ...named(BODIES, (body) => own('tools: [read]', body)),
    { label: 'no body, and no tools', ...own('tools: []', '') },
    { label: 'no body, and no restriction', ...own('model: mock', ''), meant: { loaded: true } },
    { label: 'a shell', ...own('tools: [execute]'), meant: { shellAsSubagent: true, shellAsMain: true } },
    ...each(
      [
        'tools: Read, Grep',
        'tools:\n  - Read',
        'tools: Read\ndisallowedTools: Bash',
        'disallowedTools: Bash',
        'tools: Read, Bash\ndisallowedTools: Bash',
        'permissionMode: plan',
      ],
      claudes,
    ),
    { label: "no body, in Claude Code's folder", ...claudes('tools: Read', '') },
    {
      label: "its own agent in place of Claude Code's",
      files: { ...own('tools: [read]').files, ...claudes('disallowedTools: Bash').files },
    },
    // VS Code shares the preset and loads these, so dropping one is only worth a warning.
    ...given({ warningSuffices: true }, [
      {
        label: 'no description',
        files: { '.github/agents/NAME.md': definition('name: NAME\ntools: [read]') },
      },
      ...each([`${SERVER}, tools: ["*"]`, SERVER], (keys) =>
        own(`tools: [read]\nmcp-servers: { notes: { ${keys} } }`),
      ),
      ...each(
        [
          'model: 4',
          'github: { toolsets: issues }',
          'hooks: { Stop: now }',
          'hooks: { Stop: [{ hooks: [{ type: agent, prompt: Go }] }] }',
        ],
        (line) => own(`tools: [read]\n${line}`),
      ),
      ...each(['tools: Read\nskills: style, tone', 'tools: Read\nskills: []'], claudes),
    ]),
  ],
};
