import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

let lastId = 0;

/** Stands in for OpenAI's Responses API on loopback. `answer` gives the tool call that replies to a request, if any. */
export async function serveResponses(answer) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || request.url !== '/v1/responses') return response.writeHead(404).end();
    const call = await answer(await json(request));
    const id = `${++lastId}`;
    const item = call
      ? { type: 'function_call', call_id: id, ...call, arguments: JSON.stringify(call.arguments) }
      : { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: 'Done.' }] };
    response.setHeader('content-type', 'text/event-stream');
    for (const event of [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id } },
    ])
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}/v1`;
}
