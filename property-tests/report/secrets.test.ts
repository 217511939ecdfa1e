// A secret that is planted in a project reaches no output. `decode` is left out: its whole job is to print one file's values.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify as toYaml } from 'yaml-stable';
import { checkFiles, compareFiles, listAuthority, maskedLines } from '../../src/index.js';
import { cli, cliOnTerminal } from '../../test/support/cli.js';
import { repository } from '../../test/support/repository.js';
import { tree } from '../../test/support/tree.js';
import { check } from '../settings.js';

/** Both ends of a secret are marked, so that a part of it is noticed too. */
const LEAK = /.{0,80}(Zq7|7qZ).{0,20}/;
const secret = fc.stringMatching(/^[\w.+-]{0,12}$/).map((middle) => `Zq7${middle}7qZ`);

const name = fc.constantFrom('api-key', 'token', 'client_secret', 'password', 'authToken');

/** The arguments of a program, one of which holds the secret. */
const argumentsWith = (hush) =>
  name.chain((key) =>
    fc.constantFrom(
      [`--${key}`, hush],
      [`--${key}=${hush}`],
      [`--${key}`, `a ${hush}`],
      ['-e', `${key.toUpperCase().replace('-', '_')}=${hush}`],
      ['--header', `Authorization: Bearer ${hush}`],
      [`postgresql://me:${hush}@db/a`],
      [`https://a.example/b?c=1&d=${hush}`],
    ),
  );

const lineOf = (words) => ['run', ...words.map((word) => (/[ &]/.test(word) ? `"${word}"` : word))].join(' ');

/** What a hook or a server does. */
const programWith = (hush) =>
  argumentsWith(hush).chain((args) =>
    fc.constantFrom(
      { type: 'command', command: lineOf(args) },
      { command: 'run', args },
      { command: 'run', env: { MODE: hush } },
      { command: 'run', site: hush },
      { type: 'http', url: `https://a.example/?b=${hush}` },
      { type: 'http', url: 'https://a.example', headers: { Site: hush } },
    ),
  );

const toToml = (value) =>
  Array.isArray(value)
    ? `[\n${value.map(toToml).join(',\n')}\n]`
    : typeof value === 'object'
      ? `{ ${Object.entries(value).map(([key, child]) => `${key} = ${toToml(child)}`)} }`
      : JSON.stringify(value);

const tomlTable = (header, table) =>
  [`[${header}]`, ...Object.entries(table).map(([key, value]) => `${key} = ${toToml(value)}`)].join('\n');

/** Each file also has a fault, so that there are findings to show a line for. */
function filesWith(hush, program, line, isCompact) {
  const json = (value) => JSON.stringify(value, null, isCompact ? 0 : 2);
  const yaml = (value) =>
    isCompact
      ? Object.entries(value)
          .map(([key, child]) => `${key}: ${json(child)}\n`)
          .join('')
      : toYaml(value, { lineWidth: 0 });
  const header = (value) => `---\nname: a\ndescription: Use when: ${line}\n${yaml(value)}---\n!\`${line}\`\n`;
  const hooks = { PreToolUse: [{ matcher: 'bash', hooks: [program] }] };
  const rule = `Bash(${line})`;
  return {
    '.claude/settings.json': json({
      hooks,
      env: { A: hush },
      site: hush,
      apiKeyHelper: line,
      permissions: { allow: [rule], deny: ['bash'], site: hush },
    }),
    '.mcp.json': json({ mcpServers: { a: program, b: { site: hush } } }),
    '.claude/agents/a.md': header({ mcpServers: [{ a: program }] }),
    '.claude/agents/b.md': `---\n${yaml({ name: 'b', description: 'b', hooks, mcpServers: [{ a: program }], modle: hush })}---\n`,
    '.claude/skills/a/SKILL.md': header({ 'allowed-tools': [rule] }),
    '.claude/accounts.json': json({ a: hush }),
    'p/.claude-plugin/plugin.json': json({ name: 'p', hooks, mcpServers: { a: program }, site: hush }),
    '.codex/config.toml': `site = "${hush}"\n${tomlTable('mcp_servers.a', program)}\n${tomlTable('shell_environment_policy.set', { A: hush })}\n`,
    '.codex/hooks.json': json({ hooks }),
    '.cursor/mcp.json': json({ mcpServers: { a: program } }),
    '.gemini/settings.json': json({ mcpServers: { a: program }, site: hush }),
    '.gemini/.env': `SITE=${hush}\n`,
    '.github/hooks/a.json': json({
      version: 1,
      hooks: { preToolUse: [{ type: 'command', bash: line, env: { A: hush } }] },
    }),
    'opencode.json': json({
      mcp: {
        a: {
          type: 'local',
          command: [program.command ?? 'run', ...(program.args ?? [])],
          environment: { A: hush },
        },
      },
      permission: { bash: { [line]: 'allow' } },
      site: hush,
    }),
  };
}

const project = secret.chain((hush) =>
  fc
    .tuple(programWith(hush), argumentsWith(hush).map(lineOf), fc.boolean(), fc.constantFrom('\n', '\r\n'))
    .map(([program, line, isCompact, lineEnd]) =>
      Object.fromEntries(
        Object.entries(filesWith(hush, program, line, isCompact)).map(([path, text]) => [
          path,
          text.replaceAll('\n', lineEnd),
        ]),
      ),
    ),
);

const leakIn = (output) => LEAK.exec(typeof output === 'string' ? output : JSON.stringify(output))?.[0];

test('no function of the library shows it, whether it is added, changed or taken out', () => {
  check(
    fc.property(project, project, (files, others) => {
      expect(Object.values(files).every(leakIn)).toBe(true);
      expect(leakIn([checkFiles(files), listAuthority(files)])).toBeUndefined();
      expect(
        leakIn(Object.keys(files).map((path) => maskedLines({ [path]: files[path] }, path))),
      ).toBeUndefined();
      expect(
        leakIn([compareFiles({}, files), compareFiles(files, others), compareFiles(files, {})]),
      ).toBeUndefined();
    }),
    { numRuns: 30 },
  );
});

test('no command shows it, in any format', () => {
  const [before, after] = [0, 1].map((seed) =>
    Object.assign(
      {},
      ...fc
        .sample(project, { numRuns: 4, seed })
        .map((files, index) =>
          Object.fromEntries(Object.entries(files).map(([path, text]) => [`${index}/${path}`, text])),
        ),
    ),
  );
  const [old, now] = [tree(before), tree(after)];
  const repo = repository(before, {});
  repo.commit(after);
  const runs = [
    ...['text', 'json', 'sarif', 'github', 'markdown'].flatMap((format) => [
      cli(now, ['check', '--excerpt', '--fix', '--dry-run', '--format', format]),
      repo.run('--base', 'main', '--excerpt', '--format', format),
    ]),
    ...['text', 'json', 'markdown'].map((format) => cli(now, ['list', '--all', '--format', format])),
    cli(now, ['diff', old, now, '--format', 'markdown']),
    ...[['check'], ['list'], ['diff', old, now]].map((args) => cliOnTerminal(now, args)),
  ];
  for (const { stdout, stderr } of runs) {
    expect(stdout).toContain('.claude/');
    expect(leakIn(stdout + stderr)).toBeUndefined();
  }
});
