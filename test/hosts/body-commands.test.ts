// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These are the hosts' placeholders.
import { expect, test } from 'vitest';
import { listAuthority } from '../../src/index.js';
import { file } from './support.js';

const CLAUDE = '.claude/commands/a.md';
const OPENCODE = '.opencode/commands/a.md';

test.each([
  [OPENCODE, '', '!$9`date`', ['date']],
  [OPENCODE, '', '!`date $1`', ['date $1']],
  [CLAUDE, '', '!$ARGUMENTS[2]`date`', ['date']],
  [CLAUDE, '', '${CLAUDE_EFFORT}!`date`', ['date']],
  [CLAUDE, 'arguments: who', '!$who`date`', ['date']],
  [CLAUDE, '', '!$who`date`', []],
  [CLAUDE, '', 'greet(`Hello, ${name}!`); greet(`Bye`);', []],
])('in %s with %j, the body %j runs %j', (path, yaml, body, commands) => {
  const { capabilities } = listAuthority({ [path]: file(yaml, body) });
  expect(capabilities.filter(({ kind }) => kind === 'command').map(({ text }) => text)).toEqual(commands);
});
