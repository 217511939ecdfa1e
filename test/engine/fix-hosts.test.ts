// A fix leaves every host's reading of the file as its author meant it.
import { expect, test } from 'vitest';
import { checkAll } from '../../src/engine/check.js';
import { Policy } from '../../src/engine/policy.js';
import { wholeProject } from '../../src/engine/project.js';
import { memoryTree } from '../../src/trees/memory.js';
import { md } from '../support/tree.js';

/** The file's text after `--fix`, or nothing if that leaves it alone. */
function fixed(path, content, preset = 'auto', others = {}) {
  const offered = [];
  const { tree } = memoryTree({ [path]: content, ...others });
  checkAll(wholeProject(tree, new Policy({ preset }, '/')), {
    onFix: (_, { after }) => {
      offered.push(after);
      return false;
    },
  });
  return offered[0];
}

const [CLAUDE, CURSOR] = ['.claude/agents/a.md', '.cursor/agents/a.md'];
const WITH_EXAMPLE = md('name: a', 'description: Sorts.', '<example>', 'user: sort', '</example>');

test('a description does not become a block where Cursor reads it, since Cursor reads one line', () => {
  expect(fixed(CLAUDE, WITH_EXAMPLE)).toContain('description: |-');
  expect(fixed(CURSOR, WITH_EXAMPLE)).toBeUndefined();
  expect(fixed(CLAUDE, WITH_EXAMPLE, 'claude,cursor')).toBeUndefined();
  expect(fixed(CLAUDE, WITH_EXAMPLE, 'auto', { '.cursor/rules/a.mdc': '' })).toBeUndefined();
});

test("Cursor's description may get quotes, but its name may not, since Cursor would keep them", () => {
  expect(fixed(CURSOR, md('name: a', 'description: Use: to sort'))).toBe(
    md('name: a', 'description: "Use: to sort"'),
  );
  expect(fixed(CURSOR, md('name: a: b'))).toBeUndefined();
});

test.each([
  'readonly: true',
  'Readonly: true',
  'permissionMode: plan',
  'permission: deny',
  'bash: deny',
  '"git push *": ask',
  'disallowedTools: Bash',
  'disallowed-tools: Bash',
  'disable-model-invocation: true',
  'tools: Read',
])('an indented %j is never folded into a description, whichever host owns the file', (line) => {
  for (const path of [CURSOR, CLAUDE, '.github/agents/a.agent.md', '.agents/skills/a/SKILL.md']) {
    expect(fixed(path, md('name: a', 'description: Use: to sort', '  and count'))).toContain(
      '"Use: to sort and count"',
    );
    expect(fixed(path, md('name: a', 'description: Use: to sort', `  ${line}`))).toBeUndefined();
  }
});

test('JSON is never rewritten, and nor is a command inside it', () => {
  const manifest = JSON.stringify({ name: 'p', commands: { a: { content: md('description: a: b') } } });
  expect(fixed('.claude-plugin/plugin.json', manifest)).toBeUndefined();
  expect(fixed('.claude/settings.json', '{"model": "opus",}')).toBeUndefined();
});
