import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { json, MARKETPLACE, marketplace, SETTINGS, withSecrets } from '../engine/compare/support.js';
import { cli } from '../support/cli.js';
import { repository } from '../support/repository.js';
import { BROKEN, md, tree, writeTree } from '../support/tree.js';

const AUTO = { preset: 'auto' };
const agent = (...lines) => md('name: a', 'description: b', ...lines);
const at = (name) => `.claude/agents/${name}.md`;

function changed() {
  const repo = repository({ [at('a')]: agent('tools: Read, Grep', 'maxTurns: 9') }, AUTO);
  repo.commit({
    [at('a')]: agent(
      'tools: Read, Bash, mcp__SECRET, mcp__b',
      'maxTurns: 8',
      'permissionMode: bypassPermissions',
    ),
    '.claude/commands/b.md': `${md('allowed-tools: Bash(SECRET)', 'model: SECRET')}!\`SECRET\``,
    '.mcp.json': '{"mcpServers": {"SECRET": {"command": "SECRET"}}}',
  });
  return repo;
}

test.each([
  [
    'text',
    /^.claude\/agents\/a.md:4:8 warning \[authority-widened\] The agent can now use Bash and 2 more.*Verdict: review.*^head [0-9a-f]{40}$/ms,
  ],
  ['json', /^{\n {2}"verdict": "review",\n {2}"base"/],
  ['sarif', /"ruleId": "authority-widened".*"verdict": "review"/s],
  ['github', /^::warning file=.claude\/agents\/a.md,line=4,/],
])("in %s, a file's text appears only with --excerpt", (format, shape) => {
  const { run } = changed();
  const { status, stdout, stderr } = run('--base', 'main', '--format', format);
  expect(status).toBe(3);
  expect(stdout).toMatch(shape);
  expect(stdout + stderr).not.toContain('SECRET');
  expect(run('--base', 'main', '--format', format, '--excerpt').stdout).toContain(
    'Bash, mcp__SECRET and mcp__b',
  );
});

test('the JSON has every change, and with --excerpt its values', () => {
  const { gate } = changed();
  const maxTurns = { source: at('a'), field: 'maxTurns', effect: 'narrows', summary: expect.any(String) };
  expect(gate().changes[0]).toEqual(maxTurns);
  expect(gate('--excerpt').changes.slice(0, 2)).toMatchObject([
    { ...maxTurns, before: 9, after: 8 },
    { added: ['Bash', 'mcp__SECRET', 'mcp__b'], removed: ['Grep'] },
  ]);
});

test('the summary leads with what must be decided', () => {
  const side = (repo) => ({
    [MARKETPLACE]: marketplace({ name: 'trays', source: { source: 'github', repo } }),
  });
  const repo = repository(side('x/one'), AUTO);
  repo.commit({ ...side('y/two'), '.claude/commands/a.md': md() });
  expect(repo.run('--base', 'main', '--format', 'markdown').stdout.split('\n')[1]).toBe(
    `**Verdict: review.** In \`${MARKETPLACE}\`: Plugin \`trays\` now installs from \`y/two\` (was \`x/one\`).`,
  );
});

test('a pass is one line with its counts, and a second tells of changes that are not committed', () => {
  const { root, git, commit, run, gate } = repository({ [at('a')]: agent('tools: Read, Bash') }, AUTO);
  commit({ [at('a')]: agent('tools: Read'), 'a.py': '', 'b.py': '' });
  const line =
    'Verdict: pass. No compared file gains authority. 1 file compared, 2 other changed files not judged.\n';
  expect(run('--base', 'main')).toMatchObject({ status: 0, stdout: line });

  writeTree(root, { [at('a')]: agent() });
  expect(run('--base', 'main').stdout).toMatch(/^Verdict: pass.*\n.*uncommitted changes.*did not see.*\n$/);
  expect(gate().uncommitted).toBe(true);
  expect(run('--base', 'main', '--head', git('rev-parse', 'HEAD')).stdout).toBe(line);
});

test('without a verdict, it exits with 2 and prints only the remedy', () => {
  expect(cli(tree(), ['gate', '--base', 'main'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('inside a clone'),
  });
});

test('diff has the same exit codes, and needs no git', () => {
  const side = (folder, tools) => ({ [`${folder}/${at('a')}`]: agent(`tools: ${tools}`) });
  const root = tree({ ...side('read', 'Read'), ...side('both', 'Read, Bash'), ...side('broken', '[') });
  const diff = (...folders) => cli(root, ['diff', ...folders], { env: { PATH: '' } });
  expect(diff('read', 'both')).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('can now use Bash.'),
  });
  expect(
    [diff('both', 'read'), diff('read', 'broken'), diff('read', 'gone')].map(({ status }) => status),
  ).toEqual([0, 1, 2]);
});

describe.each(['text', 'markdown', 'json', 'sarif', 'github'])('in %s', (format) => {
  function diffTo(files, before = {}) {
    const { stdout, stderr } = cli('.', ['diff', tree(before), tree(files), '--format', format, '--excerpt']);
    return stdout + stderr;
  }

  test('only the keys of env and headers are shown', () => {
    const output = diffTo(withSecrets('SECRET2'), withSecrets('SECRET1'));
    expect(output).toContain('TOKEN');
    expect(output).not.toContain('SECRET');
  });

  test("an entry's name or value can neither move the cursor nor start a line", () => {
    const text = 'a\x1B[2J\u202E\u009B\n::error::b\r##[error]c';
    const output = diffTo({
      [`${text}/.mcp.json`]: json({ mcpServers: { [text]: { command: text } } }),
      [SETTINGS]: json({ [text]: 1, hooks: { [text]: [{ matcher: text, hooks: [{ command: text }] }] } }),
      [MARKETPLACE]: marketplace({ name: 'p', source: { source: 'github', repo: text } }),
      '.cursor/mcp.json': json({ [text]: text }),
    });
    expect(output).toContain('2J');
    expect(output).not.toMatch(
      /[\x1B\u202E\u009B\r]|^\s*::error::b|^(?!::warning |::error file).*##\[error/m,
    );
  });
});

test('--approved takes only the hash of this review', () => {
  const { gate, commit } = changed();
  const plain = gate();
  expect(gate('--approved', plain.hash)).toEqual({ ...plain, status: 0, approved: true });
  expect(gate('--approved', plain.hash.slice(0, 40))).toEqual(plain);
  commit({ [at('broken')]: BROKEN });
  const blocked = gate();
  expect(gate('--approved', blocked.hash)).toEqual({ ...blocked, status: 1 });
});

test('a large change reads as a short table, the riskiest first', () => {
  const many = Array.from({ length: 230 }, (_, n) => [
    at(`new-${n}`),
    md(`name: n${n}`, 'description: b', `tools: mcp__s${n}`),
  ]);
  const repo = repository({ [at('x')]: agent('tools: Read'), [at('y')]: agent('tools: Read') }, AUTO);
  repo.commit({
    ...Object.fromEntries(many),
    [at('x')]: agent('tools: Grep'),
    [at('y')]: agent('tools: Bash'),
  });

  const rows = repo.run('--base', 'main', '--format', 'markdown').stdout.match(/^\| .*`.*/gm);
  expect(rows).toHaveLength(21);
  expect(rows.slice(0, 2)).toEqual([expect.stringContaining(at('y')), expect.stringContaining(at('x'))]);
  expect(rows.at(-1)).toContain('and 209 more files');

  const { stdout } = repo.run('--base', 'main');
  expect(stdout.startsWith(at('y'))).toBe(true);
  expect(stdout.split('\n').length).toBeLessThan(20);
  expect(repo.run('--base', 'main', '--excerpt').stdout.match(/warning/g)).toHaveLength(232);
});

test('the end of a long list is not hidden, and what is folded away is counted by key', () => {
  const tools = [...Array.from({ length: 20 }, (_, n) => `mcp__s${n}`), 'Bash'].join(', ');
  const side = (edit) =>
    Object.fromEntries(Array.from({ length: 22 }, (_, n) => [at(`m${n}`), agent(`model: ${edit}${n}`)]));
  const config = { ...AUTO, rules: { 'model-changed': 'warning' } };
  const repo = repository({ ...side('a'), [at('x')]: agent('tools: []') }, config);
  repo.commit({ ...side('b'), [at('x')]: agent(`tools: ${tools}`) });

  const summary = repo.run('--base', 'main', '--format', 'markdown').stdout;
  expect(summary).toContain('`Bash` and 9 more. |');
  expect(summary).toContain('(model). |');
});

describe('no path or value is markup', () => {
  const HOSTILE = [
    'a | b \\| c \\\\| d\\',
    '` @octocat #1 `` [x](y) ![i](u) www.example.com a@example.com',
    'a\n\n# Heading\r- item\u2028<img src=x> <!-- *b* ~~c~~ &amp; $d$ :smile:',
    '\\##[error] \u202E',
  ];
  const parser = new MarkdownIt({ html: true, linkify: true });
  const hostileFiles = Object.fromEntries(
    HOSTILE.flatMap((text) => {
      const value = JSON.stringify(text);
      return [
        [
          `.claude/commands/${text}.md`,
          `${md(`model: ${value}`, `arguments: [${value}]`)}\`\`\`!\n${text}\n\`\`\``,
        ],
        [at(`${text} 1`), md('name: twin', 'description: b')],
        [at(`${text} 2`), md(`description: a: ${value}`)],
        [`${text}/.mcp.json`, `{"mcpServers": {${value}: {"command": ${value}}}}`],
        [`${text}/.cursor/mcp.json`, `{${value}: ${value}}`],
      ];
    }),
  );

  function expectOnlyOurs(markdown, columns) {
    const blocks = parser.parse(markdown.replace(/^<!-- frontmatter-decoder gate -->\n/, ''), {});
    const inline = blocks.flatMap(({ children }) => children ?? []);
    const foreign = (tokens, ours) => tokens.map(({ type }) => type).filter((type) => !ours.test(type));
    expect(
      foreign(blocks, /^(inline|(paragraph|table|thead|tbody|tr|th|td|bullet_list|list_item)_(open|close))$/),
    ).toEqual([]);
    expect(foreign(inline, /^(text|code_inline|softbreak|strong_(open|close))$/)).toEqual([]);
    const text = inline.filter(({ type }) => type === 'text').map(({ content }) => content);
    expect(text.join(' ')).not.toMatch(/[@#`|<$\\]|example|smile/);
    // A parser drops the cells of a row that has too many, so the bars are counted too.
    const rows = markdown.match(/^\|.*/gm);
    expect(new Set(rows.map((row) => row.match(/(?<!\\)\|/g).length))).toEqual(new Set([columns + 1]));
    expect(blocks.filter(({ type }) => type === 'tr_open')).toHaveLength(rows.length - 1);
    expect(markdown.length).toBeLessThan(60_000);
    return inline.filter(({ type }) => type === 'code_inline').map(({ content }) => content);
  }

  test("in the gate's summary", () => {
    const repo = repository({}, AUTO);
    const head = repo.commit(hostileFiles);
    const { stdout } = repo.run('--base', 'main', '--format', 'markdown');
    expect(stdout).toMatch(/^<!-- frontmatter-decoder gate -->\n\*\*Verdict: block/);
    const spans = expectOnlyOurs(stdout, 2);
    expect(spans).toEqual(
      expect.arrayContaining([head, repo.gate().hash, expect.stringContaining('@octocat')]),
    );
  });

  test.each([
    [['check', '--excerpt'], 3],
    [['list'], 4],
  ])('in %j', (args, columns) => {
    const { stdout } = cli(tree(hostileFiles), [...args, '--format', 'markdown']);
    expect(expectOnlyOurs(stdout, columns).join()).toContain('@octocat');
  });

  test('nor do long ones make a report too long', () => {
    const long = (n) => Array.from({ length: 20 }, (_, item) => `"Bash(${n}${item}${'|`'.repeat(300)})"`);
    const path = (n) => `.claude/commands/${`${'|'.repeat(200)}/`.repeat(3)}${n}.md`;
    const repo = repository({}, AUTO);
    repo.commit(
      Object.fromEntries(
        Array.from({ length: 90 }, (_, n) => [path(n), md(`allowed-tools: [${long(n % 30)}]`)]),
      ),
    );
    expectOnlyOurs(repo.run('--base', 'main', '--format', 'markdown').stdout, 2);
    expectOnlyOurs(cli(repo.root, ['list', '--format', 'markdown']).stdout, 4);
  });
});
