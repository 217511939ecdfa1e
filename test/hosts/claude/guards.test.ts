import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkProject } from '../../../src/node/index.js';
import { md, tree } from '../../support/tree.js';
import {
  asFiles,
  findingsIn,
  groups,
  HOOKS,
  inWords,
  MANIFEST,
  PLUGIN,
  run,
  SETTINGS,
  said,
} from './support.js';

const SCRIPTS = {
  'bin/ok.sh': '#!/bin/sh\nexit 2\n',
  'bin/crlf.sh': '#!/bin/sh\r\nexit 2\r\n',
  'bin/crlf.py': '#!/usr/bin/env python3\r\nexit(2)\r\n',
};
const BIN = '"$CLAUDE_PROJECT_DIR"/bin';
const hook = (command, more, event = 'PreToolUse') => ({ hooks: { [event]: groups(run(command, more)) } });
const inProject = (...args) => said({ ...SCRIPTS, [SETTINGS]: hook(...args) });
const inPlugin = (...args) => said({ ...PLUGIN, 'p/ok.sh': SCRIPTS['bin/ok.sh'], [HOOKS]: hook(...args) });
const one = (pattern) => [expect.stringMatching(pattern)];

describe('a guard that cannot start is an error', () => {
  test.each([`${BIN}/gone.sh`, `bash ${BIN}/gone`, `node ${BIN}/gone.mjs -c strict`, 'bash bin/gone.sh'])(
    'the script of %s is missing',
    (command) => {
      expect(inProject(command)).toEqual(
        one(/^error broken-hook: This guard blocks nothing, because its script is missing/),
      );
    },
  );

  test.each([`python3 ${BIN}/gone.py`, `uv run ${BIN}/gone.py`])('%s blocks every call', (command) => {
    expect(inProject(command)).toEqual(one(/^error .*fails on every call/));
  });

  test.each([
    [`${BIN}/crlf.sh`, /CRLF/],
    [`${BIN}/crlf.py`, /CRLF/],
    [`bash ${BIN}/crlf.sh`, /CRLF/],
    [BIN, /leads to a folder/],
    [`bash ${BIN}`, /leads to a folder/],
    ['sh "$CLAUDE_PROJECT_ROOT/bin/ok.sh"', /needs \$CLAUDE_PROJECT_ROOT/],
    ['"$CLAUDE_PLUGIN_DIR/bin/ok.sh"', /needs \$CLAUDE_PLUGIN_DIR/],
    ['"$CLAUDE_PLUGIN_ROOT"/bin/ok.sh', /needs \$CLAUDE_PLUGIN_ROOT/],
    ['bash "$CLAUDE_SKILL_DIR/ok.sh"', /needs \$CLAUDE_SKILL_DIR/],
  ])('%s', (command, words) => {
    expect(inProject(command)).toEqual(one(new RegExp(`^error broken-hook.*${words.source}`)));
  });

  test.each([SETTINGS, '.claude/settings.local.json'])('but %s may set a variable', (path) => {
    const files = { [SETTINGS]: hook('"$CLAUDE_PROJECT_ROOT/a.sh"') };
    expect(said({ ...files, [path]: { ...files[path], env: { CLAUDE_PROJECT_ROOT: '/a' } } })).toEqual([]);
  });

  test('with its arguments in a list', () => {
    expect(inProject('bash', { args: [`$\{CLAUDE_PROJECT_DIR}/bin/gone.sh`] })).toEqual(
      one(/^error .*missing/),
    );
    expect(inProject('bash', { args: [`$\{CLAUDE_PROJECT_DIR}/bin/ok.sh`] })).toEqual([]);
    expect(inProject('bash', { args: ['$CLAUDE_PROJECT_DIR/bin/ok.sh'] })).toEqual(one(/^error .*no shell/));
  });

  test("in a plugin, whose hooks run in the user's project", () => {
    expect(inPlugin('./ok.sh')).toEqual(one(/^error .*not in the plugin.*CLAUDE_PLUGIN_ROOT/));
    expect(inPlugin('"$CLAUDE_PLUGIN_ROOT"/gone.sh')).toEqual(one(/^error .*missing/));
    for (const command of ['"$CLAUDE_PLUGIN_ROOT"/ok.sh', `${BIN}/theirs.sh`])
      expect(inPlugin(command)).toEqual([]);
  });

  test('but another hook that cannot start is a warning', () => {
    expect(inProject(`${BIN}/gone.sh`, {}, 'PostToolUse')).toEqual(one(/^warning .*This hook never runs/));
  });
});

describe('a guard that fails only sometimes is a warning', () => {
  test.each([
    ['./bin/ok.sh', /relative/],
    ['bash bin/ok.sh', /relative/],
    ['$CLAUDE_PROJECT_DIR/bin/ok.sh', /not in quotes/],
    ['/home/ann/guard.sh', /home folder/],
    ['bash /mnt/c/Users/ann/guard.sh', /home folder/],
    ['cat "$CLAUDE_SKILL_DIR/rules"', /does not set here. Start/],
    ['"$CLAUDE_PROJECT_DIR"/node_modules/.bin/guard', /not committed/],
    ...['CLAUDE_TOOL_INPUT', 'TOOL_INPUT', 'TOOL_NAME', 'CLAUDE_FILE_PATH'].map((name) => [
      `guard "$${name}"`,
      new RegExp(`reads \\$${name}, which`),
    ]),
    ['grep -q sudo && exit 1', /only status 2/],
    [`echo '{"hookSpecificOutput": {"permissionDecision": "deny"}}'`, /hookEventName/],
  ])('%s', (command, words) => {
    expect(inProject(command)).toEqual(
      one(new RegExp(`^warning broken-hook: This guard may let.*${words.source}`)),
    );
    expect(inProject(command, {}, 'PostToolUse')).toEqual([]);
    expect(inProject(command, { onFailure: 'block' })).toEqual([]);
  });

  test('as with "async", unless it is plain that it was to block', () => {
    expect(inProject('my-guard', { async: true })).toEqual(one(/^warning .*async/));
    expect(inProject('exit 2', { async: true })).toEqual(one(/^error .*async/));
    expect(inProject('logger', { async: true })).toEqual([]);
  });
});

test.each([
  `${BIN}/ok.sh`,
  `python3 ${BIN}/crlf.py`,
  'cd "$CLAUDE_PROJECT_DIR" && bin/ok.sh',
  'cd "$(git rev-parse --show-toplevel)" && bin/gone.sh',
  '~/.claude/guard.sh',
  'npx guard',
  'npx -y @a/guard',
  'env -C bin/ ./ok.sh',
  `timeout 5 ${BIN}/ok.sh`,
  `python3 ${BIN}`,
  `bash -c '${BIN}/ok.sh'`,
  `bash -c "'$HOME/guard.sh'"`,
  'CLAUDE_PROJECT_ROOT=$(pwd); "$CLAUDE_PROJECT_ROOT/bin/ok.sh"',
  'env PYTHONPATH=./lib python3 -m guard',
  'uv run ruff check app.py',
  'uv run --directory tools guard.py',
  'deno run https://a.example/guard.ts',
  `node ${BIN}/guard`,
  `bash ${BIN}/*.sh`,
  "bash -c 'gone.sh'",
  'TOOL_NAME=$(jq -r .tool_name); guard "$TOOL_NAME"',
])('nothing is known against %s', (command) => expect(inProject(command)).toEqual([]));

const matching = (matcher) => said({ [SETTINGS]: { hooks: { PreToolUse: groups(run('exit 2'), matcher) } } });

test.each([
  ...['Bash(rm *)|Bash(git push*)', 'Bash(rm *|git *)', 'Edit|Bash(rm *)', 'Bash(rm *)|Task(Create|Get)'].map(
    (matcher) => [matcher, /never run for Bash, because a matcher sees only the name/],
  ),
  ['Edit|Bash(*)', /no valid regular expression/],
  ['.*\\.env|src/.*', /sees only the tool's name/],
])('the matcher %s loses a guard', (matcher, words) => {
  expect(matching(matcher)).toEqual(one(new RegExp(`^error ineffective-rule.*${words.source}`)));
});

test.each([
  '(Multi)?Edit',
  '.*__delete_.*',
  '^(?!Read$).*',
  'Bash|Bash(rm *)',
  'Write|MultiEdit',
  'Task',
  '[Bb]ash',
])('the matcher %s is sound', (matcher) => expect(matching(matcher)).toEqual([]));

test.each(['(.*)*(.*)*x', '(\\w|\\w)+!', '.?'.repeat(40), '('.repeat(5000), '(|){99999999}x', '(.)\\1'])(
  'a matcher that could stall is not run (%#)',
  (matcher) => expect(matching(matcher)).toEqual(one(/^warning .*too complex to check/)),
);

test('a command that would be slow to parse is reported as not checked, and hides no other guard', () => {
  const commands = ['$('.repeat(8000), '('.repeat(90_000), `${BIN}/gone.sh`];
  const hooks = { PreToolUse: commands.flatMap((command) => groups(run(command))) };
  expect(said({ [SETTINGS]: { hooks } })).toEqual([...one(/too large or too complex/), ...one(/missing/)]);
});

test('on a disk, a script must be executable if it is run directly, and committed', async () => {
  const commands = [
    `${BIN}/ok.sh`,
    `sh ${BIN}/ok.sh`,
    `node ${BIN}/built/gone.js`,
    `node ${BIN}/built/here.js`,
  ];
  const settings = { hooks: { PreToolUse: commands.flatMap((command) => groups(run(command))) } };
  const cwd = tree(
    asFiles({ ...SCRIPTS, 'bin/built/here.js': '', '.gitignore': 'built/\n', [SETTINGS]: settings }),
  );
  execFileSync('git', ['init', '-q'], { cwd });
  const notCommitted = expect.stringMatching(/^warning .*not committed/);
  const found = async () => inWords((await checkProject({ cwd })).findings);
  expect(await found()).toEqual([
    expect.stringMatching(/^error .*not executable/),
    notCommitted,
    notCommitted,
  ]);
  chmodSync(join(cwd, 'bin/ok.sh'), 0o755);
  expect(await found()).toEqual([notCommitted, notCommitted]);
});

describe('a header and JSON get the same findings', () => {
  const brief = (files) => findingsIn(files).map(({ severity, code, remedy }) => [severity, code, remedy]);
  const skill = (key, value) => md(`${key}: ${JSON.stringify(value)}`);

  test.each([
    ...['Bash(make *)', 'bash', 'Shell', 'Read Bash', 'Bash(', 'tool == "Bash"'].map((matcher) => ({
      PreToolUse: groups(run('exit 2'), matcher),
    })),
    ...['"$CLAUDE_PLUGIN_ROOT"/gone.sh', 'guard "$TOOL_INPUT"'].map((command) => ({
      PreToolUse: groups(run(command)),
    })),
    { PreToolUse: groups(run('a', { timeout: '5' })) },
    { PreToolUse: [run('a')] },
    { pretooluse: groups() },
    { OnSave: groups() },
  ])('for the hooks %j', (hooks) => {
    const inHeader = brief({ ...PLUGIN, 'p/skills/s/SKILL.md': skill('hooks', hooks) });
    expect(inHeader).toHaveLength(1);
    expect(brief({ ...PLUGIN, [HOOKS]: { hooks } })).toEqual(inHeader);
    expect(brief({ [MANIFEST]: { name: 'p', hooks } })).toEqual(inHeader);
    expect(brief({ [SETTINGS]: { hooks } })).toEqual(
      brief({ '.claude/agents/a.md': skill('name: a\ndescription: b\nhooks', hooks) }),
    );
  });

  test.each([
    ...['bash', 'Write(.env)', 'Bash(make:clean)', 'Read(/etc/a)', 'LS', 'Teleport'].map((rule) => [
      'deny',
      rule,
    ]),
    ...['Write(a)', 'WebFetch(a.example)', 'grep', 'mcp__*'].map((rule) => ['allow', rule]),
  ])('for %s %s', (list, rule) => {
    const key = list === 'deny' ? 'disallowed-tools' : 'allowed-tools';
    const words = (files) =>
      findingsIn(files).map(({ severity, code, message }) => [severity, code, message]);
    const inHeader = words({ '.claude/skills/s/SKILL.md': skill(key, [rule]) });
    expect(inHeader).toHaveLength(1);
    expect(words({ [SETTINGS]: { permissions: { [list]: [rule] } } })).toEqual(inHeader);
  });
});

test('too many guards to check are a warning, and no silent pass', () => {
  const hooks = { PreToolUse: [{ hooks: Array(501).fill(run('date')) }] };
  expect(said({ [SETTINGS]: { hooks } })).toEqual(one(/too large or too complex to check in full/));
});

test.each([
  `bash -e ${BIN}/gone.sh`,
  `/usr/bin/env MODE=a/b node ${BIN}/gone.js`,
  `jq . | ${BIN}/gone.sh`,
  `timeout 5 ${BIN}/gone.sh`,
  `[ -x ${BIN}/gone.sh ] && ${BIN}/gone.sh`,
  `${BIN}/gone.sh || exit 2`,
  `uv run --with rich ${BIN}/gone.py`,
])('of %s, which is no simple call, we say only that its script is missing', (command) => {
  expect(inProject(command)).toEqual(
    one(/^warning broken-hook: This guard's command names a script that is missing/),
  );
});

test.each([
  `(cd sub && true); bash ${BIN}/ok.sh`,
  `chmod +x ${BIN}/crlf.py; python3 ${BIN}/crlf.py`,
  "bash -c '[[ a ]]'",
])('the longer command %s is left alone', (command) => expect(inProject(command)).toEqual([]));

describe('the "if" of a guard', () => {
  test.each([
    'bash(rm *)',
    'Bash (rm *)',
    'Bash(rm *',
    'Bash(git:push)',
    'Edit|Write',
    'Bash(rm *)|Bash(sudo *)',
    'Edit(a), Write(a)',
  ])('is never true if it is %s', (rule) => {
    expect(inProject('exit 2', { if: rule })).toEqual(one(/^error ineffective-rule: This hook never runs/));
  });

  test.each([
    'Bash',
    'Bash(git push *)',
    'Bash(git push:*)',
    'Write(*.ts)',
    'Bash(echo $(a) $(b))',
    'mcp__a__b',
  ])('may be %s', (rule) => {
    expect(inProject('exit 2', { if: rule })).toEqual([]);
  });
});
