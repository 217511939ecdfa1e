import { expect, test } from 'vitest';
import { effective } from '../support.js';

test.each([
  ['tools: Read Agent Task(a, b)', { tools: ['Read', 'Task(a)', 'Task(b)'] }],
  ['tools: Read(a) * Agent(a)', { tools: ['*', 'Agent(a)'] }],
  ['tools: Agent(a)b a.b(c)', { tools: ['Agent(a)b', 'a.b(c)'] }],
  ['tools: MyAgent(a)', { tools: ['MyAgent'] }],
  ['tools: MyTask TaskGet Agent(a)', { tools: ['MyTask', 'TaskGet', 'Agent(a)'] }],
  ['tools: []\nmemory: user', { tools: ['Read', 'Write', 'Edit'], memory: 'user' }],
])('what an agent ends up with from %j', (yaml, values) => {
  expect(effective('claude-plugin-agent', yaml)).toEqual(values);
});
