import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { TOOL_SERVER } from './job.mjs';
import { serveMessages } from './messages-api.mjs';

/** The result of a tool call for which the host asked the user. */
export const ASKED = 'The user was asked, and declined.';

/**
 * Starts Claude Code, and gives a function that holds one fresh conversation: the user types `prompt`, and `model`
 * gives the tool calls that answer each request.
 */
export async function startClaude(installed) {
  let currentModel;
  const env = {
    ...process.env,
    ANTHROPIC_BASE_URL: await serveMessages((request) => currentModel(request)),
    ANTHROPIC_API_KEY: 'made-up',
    CLAUDE_CONFIG_DIR: join(process.env.HOME, '.claude'),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    // Otherwise a request names only the commonest tools.
    ENABLE_TOOL_SEARCH: 'false',
  };
  const flags = [
    ['--print', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'],
    ['--permission-mode', 'default', '--permission-prompt-tool', 'stdio', '--allowedTools', 'Skill'],
    ['--mcp-config', JSON.stringify({ mcpServers: { notes: TOOL_SERVER } })],
  ].flat();
  const program = join(installed, '@anthropic-ai/claude-code-linux-x64/claude');
  const { stdin, stdout } = spawn(program, flags, { env, stdio: ['pipe', 'pipe', 'inherit'] });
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
