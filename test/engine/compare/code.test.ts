// Which changed files are for review because a host runs them without a prompt.
import { describe, expect, test } from 'vitest';
import { filled, link, md } from '../../support/tree.js';
import {
  hooks,
  json,
  judged,
  MANIFEST,
  MARKETPLACE,
  marketplace,
  notExecutable,
  PASS,
  PLUGIN,
  SETTINGS,
  skill,
  unjudged,
} from './support.js';

const SKILL = '.claude/skills/s/SKILL.md';
const HOOKS = 'p/hooks/hooks.json';
const hooked = (command, event) => json({ hooks: hooks(command, event) });
const variable = (name) => `\${${name}}`;
const ROOT = variable('CLAUDE_PLUGIN_ROOT');

/** Edits all of the paths, and expects just the first list of them to be for review. */
function expectCode(files, code, others = []) {
  const scripts = (text) => filled(text, ...code, ...others);
  expect(judged({ ...files, ...scripts('a') }, scripts('b'))).toMatchObject(
    code.length > 0 ? unjudged(...code) : PASS,
  );
}

describe('a skill', () => {
  const [CODE, PROSE] = [
    ['a.py', 'deep/b', 'c.json', 'requirements.txt', 'license.py'],
    ['a.md', 'b.md', 'c.png', 'LICENSE'],
  ].map((names) => names.map((name) => `.claude/skills/s/${name}`));

  test.each([
    ['a command in its body', `${skill()}!\`date\``],
    ['a hook', skill(`hooks: ${json(hooks('date'))}`)],
    ['a grant for a shell', skill('allowed-tools: Bash(ls *)')],
    ['a grant in a header that does not parse', md('description: Use when: x', 'allowed-tools: Bash')],
  ])('with %s may run all the code in its folder', (_, content) => {
    expectCode({ [SKILL]: content, '.claude/skills/t/SKILL.md': skill() }, CODE, [
      ...PROSE,
      '.claude/skills/t/a.py',
      'a.py',
    ]);
  });

  test('with none of them runs its code only after a prompt', () => {
    expectCode({ [SKILL]: skill('allowed-tools: Read') }, [], CODE);
  });

  test('runs a file that it names, whatever its ending', () => {
    expectCode({ [SKILL]: `${skill()}!\`sh ${variable('CLAUDE_SKILL_DIR')}/b.md\`` }, [PROSE[1]], [PROSE[0]]);
  });
});

describe('a plugin', () => {
  const files = { ...PLUGIN, 'p/skills/s/SKILL.md': skill() };
  const CODE = ['p/lib/a.py', 'p/tests/b.sh'];
  const OTHERS = ['p/README.md', 'p/skills/s/a.py', 'q/a.py'];

  test.each([
    ['a hook', HOOKS, hooked('date')],
    ['a server', 'p/.mcp.json', json({ mcpServers: { s: { command: 's' } } })],
    ['a monitor', 'p/monitors/monitors.json', json([{ name: 'm', command: 'date' }])],
    ['a program on the PATH', 'p/bin/tool', '#!/bin/sh'],
    ['a command that runs a script', 'p/commands/c.md', `${skill()}!\`${ROOT}/lib/a.py\``],
    [
      'a command that pre-approves a script',
      'p/commands/c.md',
      skill(`allowed-tools: Bash(${ROOT}/lib/a.py:*)`),
    ],
    [
      'a command that pre-approves an interpreter',
      'p/commands/c.md',
      skill('allowed-tools: Bash(python3 *)'),
    ],
  ])("with %s may run all of its code but its skills'", (_, path, content) => {
    expectCode({ ...files, [path]: content }, CODE, OTHERS);
  });

  test.each([
    ['nothing else', {}],
    [
      'a command that runs no script',
      { 'p/commands/c.md': `${skill('allowed-tools: Bash(git *)')}!\`git status\`` },
    ],
    [
      'a lock file that speaks of commands',
      { 'p/package.json': json({ scripts: { start: 'a' } }), 'p/bun.lock': '"args": "a"' },
    ],
    ['a workflow whose strings look like paths', { 'p/workflows/a.js': 'run({ command: "README.md" })' }],
  ])('with %s runs none', (_, more) => {
    expectCode({ ...files, ...more }, [], [...CODE, ...OTHERS]);
  });

  test("runs the code in a skill's folder that its hook names", () => {
    expectCode(
      { ...files, [HOOKS]: hooked(`python3 ${ROOT}/skills/s/lib`) },
      ['p/skills/s/lib/x.py'],
      OTHERS,
    );
  });

  test.each(['package.json', '.other-plugin/plugin.json'])(
    'needs no review for a new version in %s',
    (name) => {
      const side = (more) => ({ [`p/${name}`]: json({ name: 'p', ...more }) });
      const before = { ...files, [HOOKS]: hooked('date'), ...side({ version: '1' }) };
      expect(judged(before, side({ version: '2' }))).toMatchObject(PASS);
      expect(judged(before, side({ version: '2', main: 'a.js' }))).toMatchObject(unjudged(`p/${name}`));
    },
  );

  test('takes its code with it when it goes, but its hook may need any that goes alone', () => {
    const all = { ...files, [HOOKS]: hooked('date'), ...filled('a', ...CODE) };
    expect(judged(all, filled(null, ...Object.keys(all)))).toMatchObject(PASS);
    expect(judged(all, filled(null, ...CODE))).toMatchObject(unjudged(...CODE));
  });
});

test("a host's own folder with a hook may run all of its code, and none of the project's", () => {
  expectCode(
    { [SETTINGS]: hooked('date'), [SKILL]: skill() },
    ['.claude/lib/a.py'],
    ['src/a.py', '.claude/skills/s/a.py'],
  );
  expectCode({ [SETTINGS]: '{}' }, [], ['.claude/lib/a.py']);
});

describe('elsewhere a file counts if it is named', () => {
  test.each([
    ['"$CLAUDE_PROJECT_DIR"/"my tools"/a.sh', 'my tools/a.sh'],
    ['true|tools\\b.ps1', 'TOOLS/b.ps1'],
    ['$env:ROOT\\c.ps1', 'c.ps1'],
    ['sh rules.txt', 'rules.txt'],
    ['sh caf\u00E9.sh', 'cafe\u0301.sh'],
    ['node --require=server.js', 'server.js'],
    [`${variable(`A:-${variable('B')}/s`)}/a.sh`, 's/a.sh'],
    [variable('C:-b.sh'), 'b.sh'],
    ['bash -c "sh -c \'./deep.sh now\'"', 'deep.sh'],
    [`${'$('.repeat(8000)}"$ROOT"/nested.sh`, 'nested.sh'],
    ['cd tools && ./a.sh', 'tools/a.sh'],
    ['node s/d', 's/d.js'],
    ['python3 tool/', 'tool/__main__.py'],
    ['python -m s.e', 's/e.py'],
    ['python3 -Im guard', 'guard.py'],
    ['python3 -mguard', 'guard.py'],
    ['$PYTHON -m guard', 'guard.py'],
    ['uv run --module guard', 'guard.py'],
    ['python3 -c "import guard"', 'guard.py'],
    ['python3 -c "import os as o, guard; guard.run()"', 'guard.py'],
    ['python3 -c "from tools import guard"', 'tools/guard.py'],
    ['python3 tools', 'tools/__main__.py'],
    ['node .', 'index.js'],
    ['node .', 'package.json'],
    ['node "$CLAUDE_PROJECT_DIR"', 'index.js'],
    ['node t/g.min', 't/g.min.js'],
    ['node -r ./first.js guard', 'guard.js'],
    [`node -e "require('./guard')"`, 'guard.js'],
    ['for f in t/*.sh; do sh $f; done', 't/a.sh'],
    ['for f in t/*; do "$f"; done', 't/a'],
    ['cat t/*.sh | sh', 't/a.sh'],
    ['python -m pack.e', 'src/pack/other.py'],
    ['for f in 1; do sh checks/*.sh; done', 'checks/a.sh'],
    ['sh check-*.sh', 'check-a.sh'],
    ['for f in "$CLAUDE_PROJECT_DIR"/*.py; do python3 "$f"; done', 'a.py'],
    ['sh */run.sh', 't/run.sh'],
    ['sh t/*/bin/run?.sh', 't/a/bin/run1.sh'],
    ['zsh t/**/*.sh', 't/a/b/c.sh'],
    ['sh "$(git rev-parse --show-toplevel)"/t/*.sh', 't/a.sh'],
    ['find t -name "*.sh" -exec sh {} \\;', 't/a/b.sh'],
    ['find t -type f | xargs -n1 sh', 't/a.sh'],
    ['run-parts --exit-on-error t', 't/10-guard'],
    ['go run ./cmd/guard', 'cmd/guard/main.go'],
    ['PATH="$CLAUDE_PROJECT_DIR/shims:$PATH" git', 'shims/git'],
  ])('case %#: a command names its script', (command, path) => {
    expectCode({ [SETTINGS]: hooked(command) }, [path], ['idle.sh', 'src/a.js']);
  });

  test.each([
    'node guard.js .',
    'python3 guard.py app',
    'uv run ruff check .',
    'echo "All of src is fine"',
    'make src',
    'src',
    'sh "$script"',
    'npx prettier --check . src/*.js',
    'for f in src/*.js; do eslint $f; done',
    'sh src/*.sh',
    '"$(which guard)"',
  ])('but %s only reads the application', (command) => {
    expectCode({ [SETTINGS]: hooked(command) }, [], ['index.js', 'app.js', 'app.py', 'src/a.js', 'src/a.py']);
  });

  test.each([
    [SETTINGS, json({ statusLine: { type: 'command', command: './x/a.sh' } })],
    [SETTINGS, json({ permissions: { allow: ['Bash(./x/a.sh)'] } })],
    ['.mcp.json', json({ mcpServers: { s: { command: 'sh', args: ['a.sh'], cwd: 'x' } } })],
    ['opencode.jsonc', '// A note\n{"mcp": {"s": {"command": ["sh", "x/a.sh"]}}}'],
    [
      'gemini-extension.json',
      json({
        mcpServers: {
          s: { args: [`${['extensionPath', '/'].map(variable).join('')}x${variable('/')}a.sh`] },
        },
      }),
    ],
    [SKILL, skill(`hooks: ${json(hooks('./x/a.sh'))}`)],
    ['.claude/commands/c.md', `${skill()}!\`x/a.sh\``],
    ['.claude/agents/a.md', md('description: Use when: x', `hooks: ${json(hooks('./x/a.sh'))}`)],
    [MARKETPLACE, marketplace({ name: 'x', source: './x', hooks: hooks(`sh ${ROOT}/a.sh`) })],
  ])('by %s: %s', (path, content) => {
    expectCode({ [path]: content }, ['x/a.sh']);
  });

  test.each([
    ['node', ['.'], 'index.js'],
    ['python3', ['-Im', 'server'], 'server.py'],
  ])('by a server that starts %s with %j', (command, args, path) => {
    expectCode({ '.mcp.json': json({ mcpServers: { s: { command, args } } }) }, [path], ['idle.js']);
  });

  test.each([
    ['node .', 'package.json', 'lib/run.js', 'lib/run.js'],
    ['node t/guard', 't/guard/package.json', './lib/run', 't/guard/lib/run.js'],
  ])('by the main of the package that %s starts', (command, manifest, main, path) => {
    expectCode({ [SETTINGS]: hooked(command), [manifest]: json({ main }) }, [path], ['other/idle.js']);
    expectCode({ [SETTINGS]: hooked('date'), [manifest]: json({ main }) }, [], [path]);
  });

  test('by a file that a manifest names, and not by a description', () => {
    const manifest = json({ name: 'p', description: 'See idle.sh', hooks: './moved.json' });
    expectCode({ [MANIFEST]: manifest, 'p/moved.json': hooked('./a.sh') }, ['a.sh'], ['idle.sh']);
  });

  test('through a symlink, which may not change or dangle either', () => {
    const files = { [SETTINGS]: hooked('./a.sh'), 'a.sh': link('real.sh'), 'real.sh': 'a', 'other.sh': 'b' };
    expect(judged(files, { 'real.sh': 'b' })).toMatchObject(unjudged('real.sh'));
    expect(judged(files, { 'real.sh': null })).toMatchObject(unjudged('real.sh'));
    expect(judged(files, { 'a.sh': link('other.sh') })).toMatchObject(unjudged('a.sh'));
  });
});

test.each([
  ['Edit|Bash', 'pass'],
  ['Edit', 'review'],
  ['Edit|Bash|', 'review'],
])("a guard's matcher that goes from Bash|Edit to %s gets a %s", (matcher, verdict) => {
  const side = (matcher) => ({
    [SETTINGS]: json({ hooks: { PreToolUse: [{ matcher, hooks: [{ type: 'command', command: 'a' }] }] } }),
  });
  expect(judged(side('Bash|Edit'), side(matcher)).verdict).toBe(verdict);
});

describe("a guard's script", () => {
  const SCRIPT = '#!/bin/sh\nexit 2\n';
  const files = { [SETTINGS]: hooked('./a.sh; ./later.sh', 'PreToolUse'), 'a.sh': SCRIPT };

  test.each([
    ['a.sh', `${SCRIPT}#`, 'changes'],
    ['a.sh', notExecutable(SCRIPT), 'changes, and is no longer executable'],
    ['a.sh', null, 'is removed'],
    ['later.sh', SCRIPT, 'is new'],
  ])('is named with its hook, and with what happens to it: %s %j', (path, content, what) => {
    expect(judged(files, { [path]: content })).toMatchObject({
      ...unjudged(path),
      messages: [`This file ${what}. A command in ${SETTINGS} names it.`],
    });
  });
});

test('a file that is too large to read may run any code, and any file beside it', () => {
  expectCode({ [SETTINGS]: ' '.repeat(2 ** 21) }, ['.claude/a.md', 'a.sh'], ['a.md']);
});

test.each([
  ['python -m outils.sécurité', 'outils/sécurité.py'],
  ['python -m my-tool', 'my-tool.py'],
  ['python outils\\équipe.py', 'outils/équipe.py'],
  ['uvicorn app.main:app', 'app/main.py'],
  ['python -m unittest tests.test_x', 'tests/test_x.py'],
  ['bun tools/x', 'tools/x.tsx'],
])('%s names %s', (command, path) => {
  expect(judged({ [SETTINGS]: hooked(command), [path]: 'a' }, { [path]: 'b' })).toMatchObject(unjudged(path));
});

test.each([
  [{ [SETTINGS]: json({ permissions: { allow: ['Bash(node tools/x:*)'] } }) }, 'tools/x.js'],
  [{ '.codex/config.toml': '[mcp_servers.a]\ncommand = "python"\nargs = ["-m", "tools.x"]' }, 'tools/x.py'],
  [{}, '.cursor/Dockerfile.dev'],
  [{}, '.claude/workflows/a.js'],
  [{ [MANIFEST]: json({ name: 'p', commands: { c: { content: 'a', allowedTools: ['Bash'] } } }) }, 'p/a.py'],
  ...[`${ROOT}/*`, 'python*', 'npx tsx:*'].map((pattern) => [
    { ...PLUGIN, 'p/commands/c.md': skill(`allowed-tools: Bash(${pattern})`) },
    'p/a.py',
  ]),
])('beside %j, %s is for review', (files, path) => {
  expect(judged({ ...files, [path]: 'a' }, { [path]: 'b' })).toMatchObject(unjudged(path));
});

test.each(['git add . *', 'rm -r build/*'])('a grant of %s runs no script', (pattern) => {
  const files = { ...PLUGIN, 'p/commands/c.md': skill(`allowed-tools: Bash(${pattern})`), 'p/a.py': 'a' };
  expect(judged(files, { 'p/a.py': 'b' })).toMatchObject(PASS);
});

const granted = (...patterns) => ({
  [SETTINGS]: json({ permissions: { allow: patterns.map((each) => `Bash(${each})`) } }),
});
const served = (server) => ({ '.mcp.json': json({ mcpServers: { s: server } }) });
const run = (command) => ({ [SETTINGS]: hooked(command) });

describe('all code in a folder and below counts', () => {
  const CODE = ['t/a.js', 't/lib/b.py', 't/requirements.txt'];
  const OTHERS = ['t/README.md', 't/logo.png', 't/LICENSE.txt', 'tt/a.js', 'a.js'];

  test.each([
    run('node t/a.js'),
    run('node t/a'),
    run('for f in t/*.js; do node $f; done'),
    run('npx ./t'),
    run('eslint t'),
    run('guard --rules=t'),
    run('bash -c "cd t && guard"'),
    served({ command: 'uv', args: ['--directory', 't', 'run', 'server'] }),
    served({ command: 'server', cwd: 't' }),
    served({ command: 'server', env: { PYTHONPATH: 't' } }),
    granted('node t/a.js:*'),
    granted('python3 t/*'),
    granted('uv run python t/:*'),
    granted('sh t/*.sh'),
    granted('./t/*'),
    { '.claude/commands/c.md': `${skill('allowed-tools: Bash(node *)')}!\`node t/a.js\`` },
    { [SETTINGS]: json({ someday: { from: 't' } }) },
    { [SETTINGS]: json({ env: { NODE_OPTIONS: '--require ./t/a.js' } }) },
    { 'opencode.json': json({ permission: { bash: { 'node t/*': 'allow' } } }) },
  ])('beside %j', (files) => expectCode(files, CODE, OTHERS));

  test.each([
    run('cat t/data.json'),
    run('npm run t'),
    served({ command: 't' }),
    granted('ls t/*', 'git add t', 'node:*'),
    { '.claude/commands/c.md': `${skill('allowed-tools: Bash(ls *)')}!\`ls t/\`` },
    { [SETTINGS]: json({ plansDirectory: 't' }) },
  ])('but not beside %j', (files) => expectCode({ ...files, 't/data.json': '{}' }, [], CODE));

  test("beside a symlink's target too", () => {
    expectCode({ ...run('node guard.js'), 'guard.js': link('t/a.js') }, CODE, OTHERS);
  });

  test('but not beside a script at the top', () => {
    expectCode(run('node a.js'), ['a.js'], ['b.js', ...CODE]);
  });

  test('beside a module that a key of a hooks file names, as in the rest of its plugin', () => {
    expectCode(
      { ...PLUGIN, [HOOKS]: json({ someday: ['./a.js'] }) },
      ['p/hooks/a.js', 'p/lib/b.js'],
      ['b.js'],
    );
  });
});

describe("a task runner's own file counts", () => {
  const pack = (path, more) => ({ [path]: json({ version: '1', scripts: { test: 'a' }, ...more }) });

  test.each([
    [run('make lint'), 'Makefile', 'docs/Makefile'],
    [run('timeout 9 just check'), 'justfile', 'Makefile'],
    [granted('make -C t:*'), 't/GNUmakefile', 't/a.c'],
    [served({ command: 'deno', args: ['task', 'serve'] }), 'deno.json', 'a.ts'],
  ])('beside %j: %s', (files, path, other) => expectCode(files, [path], [other]));

  test.each([
    [run('npm test'), 'package.json', 'review'],
    [granted('pnpm test:*'), 'package.json', 'review'],
    [granted('cd web && npm test'), 'web/package.json', 'review'],
    [run('pnpm -r test'), 'packages/a/package.json', 'review'],
    [run('npm test'), 'packages/a/package.json', 'pass'],
    [run('echo "Now run npm test"'), 'package.json', 'pass'],
  ])('beside %j, other scripts in %s are a %s, and nothing else in it is', (files, path, verdict) => {
    const before = { ...files, ...pack(path) };
    expect(judged(before, pack(path, { scripts: { test: 'b' } })).verdict).toBe(verdict);
    expect(judged(before, pack(path, { version: '2', dependencies: { a: '1' } }))).toMatchObject(PASS);
  });
});

test.each([
  [[], ['t/guard.sh', 't/old/a.sh']],
  [
    ['docs', 'SRC/*.js'],
    ['docs/a.md', 'src/a.js', 't/guard.sh', 't/old/a.sh'],
  ],
  [['!t/old/'], ['t/guard.sh']],
  [['!**'], ['t/guard.sh']],
  [
    ['!t/**', 't/old/*.sh'],
    ['t/guard.sh', 't/old/a.sh'],
  ],
])('with the watch %j, %j are for review, and so is what a host loads', (watch, paths) => {
  const side = (text) => ({
    ...filled(text, 't/guard.sh', 't/old/a.sh', 'src/a.js', 'docs/a.md'),
    '.claude/other.json': json([text]),
  });
  expect(judged({ ...run('sh t/guard.sh'), ...side('a') }, side('b'), { watch })).toMatchObject(
    unjudged('.claude/other.json', ...paths),
  );
});

test('a finding that the watch can take away says so', () => {
  const { findings } = judged({ ...run('sh t/guard.sh'), 't/guard.sh': '' }, { 't/a.sh': '' });
  expect(findings).toMatchObject([{ remedy: expect.stringContaining('"watch"') }]);
});

test.each([
  [run('npm test'), [SETTINGS]],
  [run('echo a | "$NEXT"'), [SETTINGS]],
  [granted('pytest:*'), [SETTINGS]],
  [served({ command: 'npx', args: ['s'] }), ['.mcp.json']],
  [run('git status | head -n 5; exit 2'), undefined],
  [served({ type: 'http', url: 'https://example.com', headers: { a: 'b' } }), undefined],
])('beside %j, a pass says that it could not follow %j', (files, unfollowed) => {
  const result = judged(files, { 'src/a.js': '' });
  expect([result.verdict, result.unfollowed]).toEqual(['pass', unfollowed]);
});

test.each([
  [hooked('bun tools'), 'tools/index.ts'],
  [hooked('pnpm tsx tools'), 'tools/index.ts'],
  [hooked('npm --prefix=tools start'), 'tools/a.js'],
  [hooked('cmd /c "make test"'), 'Makefile'],
  [hooked('npx turbo@latest test'), 'turbo.jsonc'],
  [hooked('deno -q task test'), 'deno.json'],
  [hooked('mise run test'), '.config/mise.toml'],
  [hooked('make -fci.mk'), 'ci.mk'],
  [hooked('cargo run --manifest-path m/Cargo.toml'), 'm/src/main.rs'],
  [json({ permissions: { allow: ['Bash(uv run --with x python -W ignore t/*)'] } }), 't/a.py'],
  [json({ permissions: { allow: ['Bash(go run ./cmd/...)'] } }), 'cmd/a/main.go'],
  [json({ someday: { 't/a.sh': true } }), 't/a.sh'],
])('the settings %s put %s under review', (settings, path) => {
  expectCode({ [SETTINGS]: settings, 'm/Cargo.toml': '' }, [path]);
});

test.each([
  ['.codex/environments/a.toml', '[setup]\nscript = "sh t/a.sh"'],
  ['.codex/rules/a.rules', 'prefix_rule(pattern = ["sh", "t/a.sh"], decision = "allow")'],
  ['.cursor/cli.json', json({ permissions: { allow: ['Shell(t/a.sh)'] } })],
])('any text in %s, which we do not read, may name a script', (path, content) => {
  expectCode({ [path]: content }, ['t/a.sh'], ['src/a.sh']);
});

test.each(['go test:*', 'npx test generate'])(
  'the word after the program in Bash(%s) is no folder',
  (pattern) => {
    expectCode({ [SETTINGS]: json({ permissions: { allow: [`Bash(${pattern})`] } }) }, [], ['test/a.go']);
  },
);

test("a SKILL.md that no host loads takes no code out of its plugin's", () => {
  expectCode({ ...PLUGIN, [HOOKS]: hooked('date'), 'p/lib/SKILL.md': skill() }, ['p/lib/a.sh']);
});
