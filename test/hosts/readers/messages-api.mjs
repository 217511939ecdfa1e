import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** Stands in for the Messages API on loopback. `answer` gives the tool calls that reply to a request, if any. */
export async function serveMessages(answer) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || request.url.split('?')[0] !== '/v1/messages') return response.end('{}');
    const calls = answer(await json(request));
    response.setHeader('content-type', 'text/event-stream');
    for (const event of events(calls))
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

let lastId = 0;

function events(calls) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = {
    id: `msg_${++lastId}`,
    type: 'message',
    role: 'assistant',
    model: 'mock',
    content: [],
    usage,
  };
  const blocks = calls.length > 0 ? calls.map(toolUse) : [text('Done.')];
  return [
    { type: 'message_start', message },
    ...blocks.flatMap(({ start, delta }, index) => [
      { type: 'content_block_start', index, content_block: start },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

const text = (words) => ({ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: words } });

const toolUse = ({ name, input, id = `toolu_${++lastId}` }) => ({
  start: { type: 'tool_use', id, name, input: {} },
  delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
});

export const toolNames = ({ tools = [] }) => tools.map(({ name }) => name).sort();
