import { expect, test } from 'vitest';
import { fixFrontmatter } from '../../../src/index.js';
import { effective, file, suggested, testCodes, testPlaces } from '../support.js';

testCodes(
  'copilot-agent',
  [
    ["name: a\ntools: ['search/usages', 'Web Docs', edit]\nmodel: [a, b]\nmcp-servers:"],
    ['tools: read, edit\nagents: []\nuser-invocable: false'],
    ['user-invocable: True\ndisable-model-invocation: FALSE'],
    ['disable-model-invocation: True', 'host-misreads'],
    ['user-invocable: FALSE', 'host-misreads'],
    ['infer: False', 'host-misreads'],
    ['tools: {edit: false}', 'invalid-type'],
    ['model: []', 'invalid-value'],
    ['infer: true\ndisable-model-invocation: true', 'ignored-field'],
    ['infer: false\ndisable-model-invocation: true'],
    ['handoffs: [{label: a, agent: b}]', 'ignored-field'],
    ['handoffs: [{label: a, agent: b, prompt: c}, {agent: b, prompt: c}]', 'ignored-field'],
    ['disallowed-tools: Bash\npermissionMode: plan', 'ignored-field', 'ignored-field'],
    ['handoffs: [{label: a, agent: b, prompt: "", send: true}]'],
    ['disallowedTools: Bash', 'ignored-field'],
    ['allowed-tools: read', 'misspelled-field'],
  ].map(([yaml, ...codes]) => [`description: b\n${yaml}`, ...codes]),
);

testCodes('copilot-prompt', [['mode: agent\nmodel: a\ntools: [edit]'], ['agent: [a]', 'invalid-type']]);

testCodes('copilot-instructions', [
  ['applyTo: "**/*.ts, **/*.tsx"\nexcludeAgent: code-review'],
  ['applyTo: ["**/*.ts"]', 'ignored-field'],
]);

testPlaces('copilot-agent', [
  ['description: b\ninfer: False', 'False', 'infer', /Write false, in lower case/],
  ['description: b\npermissionMode: plan', 'permissionMode', undefined, /ignores "permissionMode".*"tools"/],
]);

test('a flag in capitals has a suggestion', () => {
  expect(suggested('copilot-agent', 'description: b\ninfer: FALSE')).toBe('description: b\ninfer: false');
});

test("the fixer quotes Copilot's bare globs", () => {
  const { content } = fixFrontmatter({
    source: 'a.md',
    content: file('applyTo: **/*.ts'),
    profile: 'copilot-instructions',
  });
  expect(content).toBe(file('applyTo: "**/*.ts"'));
});

test('without lists, or with a star, an agent has no limit', () => {
  expect(effective('copilot-agent', '')).toStrictEqual({ agents: ['*'] });
  expect(effective('copilot-agent', 'tools: ["*", edit]')).not.toHaveProperty('tools');
});
