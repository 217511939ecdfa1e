import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { outputOf, TOOL_SERVER } from './job.mjs';
import { serveMessages } from './messages-api.mjs';

/** The result of a tool call for which the host asked the user. */
export const ASKED = 'The user was asked, and declined.';

const PROGRAM = '@anthropic-ai/claude-code-linux-x64/claude';

const environment = async (model, profile = '') => ({
  ...process.env,
  ANTHROPIC_BASE_URL: await serveMessages(model),
  ANTHROPIC_API_KEY: 'made-up',
  CLAUDE_CONFIG_DIR: join(process.env.HOME, `.claude${profile}`),
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  // Otherwise a request names only the commonest tools.
  ENABLE_TOOL_SEARCH: 'false',
});

/**
 * For what Claude Code reads only as it starts. `run` runs one of its commands, and `print` has it answer one prompt
 * and gives the event that says what it loaded. Each `profile` has its own user settings and installed plugins.
 */
export async function claudeRunner(installed, { cwd, profile }, model) {
  const env = await environment(model, profile);
  const run = (...args) => outputOf(join(installed, PROGRAM), args, { cwd, env });
  async function print(prompt, ...flags) {
    const format = ['--verbose', '--output-format', 'stream-json'];
    const output = await run('--print', prompt, ...format, '--permission-mode', 'default', ...flags);
    const events = output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    return events.find(({ subtype }) => subtype === 'init');
  }
  return { run, print };
}

/**
 * Starts Claude Code, and gives a function that holds one fresh conversation: the user types `prompt`, and `model`
 * gives the tool calls that answer each request.
 */
export async function startClaude(installed, ...moreFlags) {
  let currentModel;
  const env = await environment((request) => currentModel(request));
  const flags = [
    ['--print', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'],
    ['--permission-mode', 'default', '--permission-prompt-tool', 'stdio', '--allowedTools', 'Skill'],
    ['--mcp-config', JSON.stringify({ mcpServers: { notes: TOOL_SERVER } })],
    moreFlags,
  ].flat();
  const { stdin, stdout } = spawn(join(installed, PROGRAM), flags, {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface(stdout)[Symbol.asyncIterator]();
  const send = (event) => stdin.write(`${JSON.stringify(event)}\n`);

  async function type(content) {
    send({ type: 'user', message: { role: 'user', content } });
    for (;;) {
      const { done, value } = await lines.next();
      if (done) throw new Error('Claude Code ended early.');
      const event = JSON.parse(value);
      if (event.type === 'result' && event.is_error) throw new Error(`The turn failed: ${value}`);
      if (event.type === 'result') return;
      if (event.type === 'control_request') send(decline(event));
    }
  }

  return async (prompt, model) => {
    currentModel = model;
    await type(prompt);
    await type('/clear');
  };
}

const decline = ({ request_id }) => ({
  type: 'control_response',
  response: { subtype: 'success', request_id, response: { behavior: 'deny', message: ASKED } },
});

export const toolResults = ({ messages }) =>
  messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result');
