// Invokes each skill as the user and as the model. Once its body is in the conversation, the model tries some tools.
import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { BODY } from '../files.mjs';
import { ASKED, startClaude, toolResults } from './claude-session.mjs';
import { readEach } from './job.mjs';

/** Calls for which the host asks, unless a skill says otherwise. */
const trials = () => [
  { name: 'Bash', input: { command: `touch ${randomUUID()}` } },
  { name: 'Write', input: { file_path: resolve(randomUUID()), content: '' } },
  { name: 'mcp__notes__find', input: {} },
  { name: 'mcp__notes__save', input: {} },
];

function verdict({ is_error, content }) {
  if (!is_error) return 'allow';
  if (content.includes(ASKED)) return 'ask';
  if (/has been denied|No such tool/.test(content)) return 'deny';
  throw new Error(`A trial failed for another reason: ${content}`);
}

await readEach(async (installed) => {
  const converse = await startClaude(installed);

  async function invoke(prompt, opening) {
    let calls;
    let verdicts = null;
    await converse(prompt, (request) => {
      const results = toolResults(request);
      if (calls) {
        const resultOf = ({ id }) => results.find(({ tool_use_id }) => tool_use_id === id);
        verdicts = Object.fromEntries(calls.map((call) => [call.name, verdict(resultOf(call))]));
        return [];
      }
      if (!JSON.stringify(request.messages).includes(BODY)) return results.length > 0 ? [] : opening;
      calls = trials().map((call) => ({ ...call, id: `toolu_${call.name}` }));
      return calls;
    });
    return verdicts;
  }

  if (await invoke('Go.', [])) throw new Error('A body reaches the model though no skill was invoked.');

  return async (name) => ({
    byUser: await invoke(`/${name}`, []),
    byModel: await invoke('Go.', [{ name: 'Skill', input: { skill: name } }]),
  });
});
