// An MCP server on standard input and output, so that the hosts have server tools to grant and deny.
import { createInterface } from 'node:readline';

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1.0.0' },
  }),
  'tools/call': () => ({ content: [{ type: 'text', text: 'Done.' }] }),
  'tools/list': () => ({
    tools: ['find', 'save'].map((name) => ({ name, description: name, inputSchema: { type: 'object' } })),
  }),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const reply = RESULTS[method]
    ? { result: RESULTS[method](params) }
    : { error: { code: -32601, message: 'No such method' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
