import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { BROKEN, md, tree } from '../support/tree.js';
import { repository } from './repository.js';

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

describe('what changed', () => {
  test('is said in our own words and counts', () => {
    const report = changed().gate();
    expect(JSON.stringify(report)).not.toContain('SECRET');
    expect(report.findings.map(({ hint }) => hint)).toEqual([
      'It allows more. +Bash, +2 others, -Grep',
      'The key is new. bypassPermissions',
      'It is new. allowed-tools: +Bash(…); model; commands in the body: +1 item',
      'It starts servers. +1 item, in mcpServers',
    ]);
    expect(report.changes.slice(0, 2)).toEqual([
      { source: at('a'), field: 'maxTurns', effect: 'narrows' },
      { source: at('a'), field: 'tools', effect: 'widens' },
    ]);
  });

  test('has its values with --excerpt', () => {
    const { findings, changes } = changed().gate('--excerpt');
    expect(findings[0].hint).toBe('It allows more. +Bash, +mcp__SECRET, +mcp__b, -Grep');
    expect(changes[0]).toMatchObject({ before: 9, after: 8 });
    expect(changes[1]).toMatchObject({ added: ['Bash', 'mcp__SECRET', 'mcp__b'], removed: ['Grep'] });
    expect(changes.at(-1).added).toEqual(['mcpServers: SECRET: command: SECRET']);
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
  const many = Array.from({ length: 230 }, (_, n) => [at(`new-${n}`), agent(`tools: mcp__s${n}`)]);
  const repo = repository({ [at('x')]: agent('tools: Read'), [at('y')]: agent('tools: Read') }, AUTO);
  repo.commit({
    ...Object.fromEntries(many),
    [at('x')]: agent('tools: Grep'),
    [at('y')]: agent('tools: Bash'),
  });

  const rows = repo.run('--base', 'main', '--format', 'markdown').stdout.match(/^\| `.*/gm);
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
  const repo = repository({ ...side('a'), [at('x')]: agent('tools: []') }, AUTO);
  repo.commit({ ...side('b'), [at('x')]: agent(`tools: ${tools}`) });

  const summary = repo.run('--base', 'main', '--format', 'markdown').stdout;
  expect(summary).toContain('+`Bash`, +9 more |');
  expect(summary).toContain('(model). |');
  expect(cli(repo.root, ['list', at('x')]).stdout).toContain(`tools: ${tools}\n`);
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
        [`${text}/.mcp.json`, `{${value}: ${value}}`],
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
    const long = (n) => Array.from({ length: 20 }, (_, item) => `"${n}${item}${'|`'.repeat(300)}"`);
    const path = (n) => `.claude/commands/${`${'|'.repeat(200)}/`.repeat(3)}${n}.md`;
    const repo = repository({}, AUTO);
    repo.commit(
      Object.fromEntries(Array.from({ length: 90 }, (_, n) => [path(n), md(`arguments: [${long(n % 30)}]`)])),
    );
    expectOnlyOurs(repo.run('--base', 'main', '--format', 'markdown').stdout, 2);
    expectOnlyOurs(cli(repo.root, ['list', '--format', 'markdown']).stdout, 4);
  });
});
