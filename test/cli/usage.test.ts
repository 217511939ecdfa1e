import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { cli } from '../support/cli.js';
import { md, tree } from '../support/tree.js';

test.each([
  [[], /Usage:/],
  [['decod'], /Did you mean decode/],
  [['decode', 'a.md'], /--profile/],
  [['decode', '--profile', 'skil', 'a.md'], /claude-skill/],
  [['decode', '--profile', 'skill', 'none.md'], /none.md does not exist/],
  [['decode', '--profile', 'skill', '.'], /is a folder/],
  [['check'], /No file matched.*\n.*--profile/],
  [['check', '--profile', 'skill', '--preset', 'claude'], /cannot be used with/],
  [['check', '--profile', 'skill', '--dry-run'], /goes with --fix/],
  [['check', '--config', 'none.json'], /none.json/],
  [['check', '--preset', 'claude,codx'], /choices are .*codex/],
  [['check', '--quiet', '--strict'], /cannot be used with/],
  [['gate'], /--base/],
])('%j is wrong usage', (args, message) => {
  const { status, stdout, stderr } = cli(tree({ 'a.md': md() }), args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
});

test('--help shows examples, for the program and for each command', () => {
  const program = createProgram();
  const runnable = program.commands.flatMap((each) => (each.commands.length > 0 ? each.commands : each));
  for (const command of [program, ...runnable]) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help, command.name()).toMatch(/Examples?:\n.* {2}frontmatter-decoder /s);
  }
  expect(cli('.', ['--help']).status).toBe(0);
});
