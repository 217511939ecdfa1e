// The hosts that can run offline: our preset for each, its name in our messages, and the makers' npm package at the version that we describe.
export const CLAUDE = {
  preset: 'claude',
  title: 'Claude Code',
  package: '@anthropic-ai/claude-code-linux-x64',
  version: '2.1.358',
  sdk: {
    folder: 'claude-sdk',
    package: '@anthropic-ai/claude-agent-sdk',
    version: '0.3.358',
    omit: ['optional', 'peer'],
  },
};
export const CODEX = { preset: 'codex', title: 'Codex', package: '@openai/codex', version: '0.177.3' };
export const COPILOT = {
  preset: 'copilot',
  title: 'Copilot CLI',
  package: '@github/copilot-linux-x64',
  version: '1.0.102',
};
export const GEMINI = {
  preset: 'gemini',
  title: 'Gemini CLI',
  package: '@google/gemini-cli',
  omit: ['optional'],
  version: '0.61.0',
};
export const OPENCODE = {
  preset: 'opencode',
  title: 'OpenCode',
  package: 'opencode-linux-x64',
  version: '1.19.6',
};
