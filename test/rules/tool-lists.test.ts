import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFlatWords } from '../../grammar/flat-words.js';
import { checkFrontmatter, decodeFrontmatter, fixFrontmatter } from '../../src/index.js';
import { loadAgentsSync } from '../../src/node/index.js';
import { md, tree } from '../support/tree.js';
import { AGENT, examined, found, SKILL, said, suggested } from './support.js';

describe('a finding points at its item', () => {
  test.each([
    'Read, Nope, Edit',
    "'Read Nope'",
    '"Read, Nope" # Nope',
    'Read,\n  Nope',
    '[Read, "Edit, Nope"]',
    '\n  - Read\n  - Nope',
    '>- # Nope\n  Read,\n\n  Edit,\n  Nope',
    '|\r\n  Read,\r\n  Nope\r',
    'Agent(😀 Nope), Nope',
    `>- # "a"\n  Read, Nope`,
  ])('in %j', (list) => {
    const { text, faults } = examined(AGENT, `tools: ${list}`);
    const start = text.replace('" # Nope', '').lastIndexOf('Nope');
    expect(faults.map(({ at }) => at)).toEqual([{ start, end: start + 4 }]);
  });

  test('each time that it stands there, and across a fold', () => {
    expect(found(AGENT, 'tools: ReadX, Read, ReadX, Bash(git\n  log)')).toEqual([
      'unknown-tool ReadX',
      'unknown-tool ReadX',
      'ineffective-rule Bash(git\n  log)',
    ]);
  });

  test.each(['"Read, \\x62ash"', "'Agent(it''s), bash'"])(
    'or at all of %s, and then suggests nothing',
    (list) => {
      expect(found(AGENT, `tools: ${list}`)).toEqual([`unknown-tool ${list}`]);
      expect(suggested(AGENT, `tools: ${list}`)).toBeUndefined();
    },
  );
});

describe('denies-nothing', () => {
  const IMPOSSIBLE = [
    '“Bash”',
    'Bash;Write',
    'Bash|Write',
    'Bash\u200b',
    'Bash\u3164',
    'Bash，Write',
    'Bash(a);Write',
    '`Bash`',
    'Bas?',
  ];
  const MISSED = ['bash', 'BASH(rm *)', 'Wrte', 'Wirte', 'web_fetch', 'task', 'Вash', 'Bash/Write'];

  test.each([...IMPOSSIBLE, ...MISSED])('finds %j in each deny-list of Claude Code', (item) => {
    const finding = [`denies-nothing ${item}`];
    expect(found(AGENT, `disallowedTools: Read, ${item}`)).toEqual(finding);
    expect(found(SKILL, `disallowed-tools: Read, ${item}`)).toEqual(finding);
    expect(found(SKILL, `disallowedTools: Read, ${item}`)).toEqual(finding);
  });

  test.each(IMPOSSIBLE)('finds %j where no names are known', (item) => {
    expect(found('agent', `disallowedTools: Read, ${item}`)).toEqual([`denies-nothing ${item}`]);
  });

  test('leaves any possible name alone there', () => {
    expect(found('agent', 'disallowedTools: bash, Wrte, fs.write, a/b:c, 検索, Web*, Bash(a; b)')).toEqual(
      [],
    );
  });

  test.each(['Web*', 'mcp__no*', 'mcp__*__save', 'mcp__notes__s*'])(
    "finds %s only in an agent's list",
    (glob) => {
      expect(found(AGENT, `disallowedTools: ${glob}`)).toEqual([`denies-nothing ${glob}`]);
      expect(found(SKILL, `disallowed-tools: ${glob}`)).toEqual([]);
    },
  );

  test('leaves old names and the tools of servers alone, and only warns of a retired or unknown one', () => {
    expect(found(AGENT, 'disallowedTools: Task, Bash(), mcp__*, mcp__a-b, mcp__a__*, mcp__a__bash')).toEqual(
      [],
    );
    expect(found(AGENT, 'disallowedTools: LS, Teleport')).toEqual([
      'unknown-tool LS',
      'unknown-tool Teleport',
    ]);
  });

  test('suggests nothing for a name that is near none, or for what is no rule', () => {
    for (const item of ['Teleport', 'Bash()x'])
      expect(suggested(AGENT, `disallowedTools: ${item}`)).toBeUndefined();
  });

  test('suggests the spelling, which the fixer does not make', () => {
    expect(suggested(SKILL, 'disallowed-tools: Read, bash(rm *)')).toBe('disallowed-tools: Read, Bash(rm *)');
    const content = md('disallowed-tools: bash');
    expect(fixFrontmatter({ source: 'a.md', content, profile: SKILL }).content).toBe(content);
  });

  test('is refused by strict decoding, and by a strict loader', () => {
    const content = md('disallowedTools: Read;Bash');
    const input = { source: 'a.md', content, profile: 'agent' };
    expect(decodeFrontmatter(input).metadata).toEqual({ disallowedTools: ['Read;Bash'] });
    expect(decodeFrontmatter({ ...input, strict: true }).diagnostics).toMatchObject([
      { code: 'denies-nothing', field: 'disallowedTools', line: 2, column: 18 },
    ]);
    const roots = [{ path: tree({ 'a.md': content }) }];
    expect(loadAgentsSync({ roots, strict: true })).toMatchObject({
      definitions: [],
      refused: [{ name: 'a' }],
    });
    expect(loadAgentsSync({ roots })).toMatchObject({ definitions: [{ name: 'a' }], refused: [] });
  });
});

describe('host-misreads', () => {
  const LISTS = [
    [AGENT, 'tools'],
    [AGENT, 'disallowedTools'],
    [SKILL, 'allowed-tools'],
    [SKILL, 'disallowed-tools'],
  ];

  test.each(LISTS)('finds a blank at which the host does not split, in %s %s', (profile, key) => {
    for (const blank of ['\t', '\u00a0', '\u3000']) {
      expect(found(profile, `${key}: Read, Bash${blank}Write`)).toEqual([`host-misreads Bash${blank}Write`]);
    }
    expect(found(profile, `${key}: |\n  Bash\n  Write`)).toEqual(['host-misreads Bash\n  Write']);
    expect(found(profile, `${key}: [Read, "Bash\\nWrite"]`)).toEqual(['host-misreads "Bash\\nWrite"']);
  });

  test.each([
    'Bash,\tWrite',
    'Bash \u00a0Write',
    '>\n  Bash\n  Write',
    '|\n  Bash,\n  Write',
    'Bash Write, Edit',
    'Bash(echo $(date)), Read(a\tb)',
  ])('leaves %j alone', (list) => {
    expect(found(SKILL, `allowed-tools: ${list}`)).toEqual([]);
  });

  test('suggests the commas', () => {
    expect(suggested(AGENT, 'tools: |\n  Bash\n  Read\n  Edit')).toBe('tools: |\n  Bash,\n  Read,\n  Edit');
    expect(suggested(AGENT, 'tools: "Bash\\tRead"')).toBeUndefined();
  });

  test('finds nested parentheses where they lose a rule or let a tool out', () => {
    expect(found(SKILL, 'allowed-tools: Read, Bash(echo $(date) x)')).toEqual([
      'host-misreads Bash(echo $(date) x)',
    ]);
    const lost = 'Bash(a(b) c)\tEdit';
    expect(found(AGENT, `disallowedTools: ${lost}`)).toContain(`host-misreads ${lost}`);
    for (const rule of ['Read(a(b) Bash c)', 'Bash(a (b) * c)']) {
      expect(found(AGENT, `tools: ${rule}`)).toContain(`host-misreads ${rule}`);
    }
    expect(found(AGENT, 'tools: Bash(echo $(date) x)')).toEqual(['ineffective-rule Bash(echo $(date) x)']);
  });

  test.each([
    [AGENT, 'disallowedTools: Bash, *', ['host-misreads *']],
    [AGENT, 'disallowedTools: "*"', ['host-misreads *']],
    [SKILL, 'allowed-tools: [Bash, "*"]', ['host-misreads *']],
    [SKILL, 'allowed-tools: "*"', ['ineffective-rule *']],
    [AGENT, 'tools: Read, *', []],
    [SKILL, 'allowed-tools: Read', []],
    [AGENT, 'tools: Bash(a(b) c d)', ['ineffective-rule Bash(a(b) c d)']],
    [SKILL, 'disallowed-tools: Read Bash(a(b) c)', ['host-misreads Bash(a(b) c)']],
    [SKILL, 'disallowed-tools: "*"', []],
    [SKILL, 'allowed-tools: ["Read\tEdit,,Bash"]', ['host-misreads Read\tEdit']],
    [SKILL, 'disallowed-tools: Bash, *', []],
    ['agent', 'disallowedTools: Bash\tWrite *', []],
  ])('knows what a star does in %s %j', (profile, yaml, findings) => {
    expect(found(profile, yaml)).toEqual(findings);
  });

  test("the grammar of the host's split agrees with a loop over one flag", () => {
    const unit = fc.constantFrom(...'ab(), \t\n\u00a0');
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        const pieces = [''];
        let isInside = false;
        for (const character of text) {
          if ('()'.includes(character)) isInside = character === '(';
          if (!isInside && ', '.includes(character)) pieces.push('');
          else pieces.push(pieces.pop() + character);
        }
        const words = parseFlatWords(text).map(({ start, end }) => text.slice(start, end));
        expect(words).toEqual(pieces.map((piece) => piece.trim()).filter(Boolean));
      }),
    );
  });
});

describe('unknown-tool', () => {
  test.each([
    ['grep', /grants nothing.*Change it to Grep/],
    ['WebFech', /Change it to WebFetch/],
    ['MultiEdit', /no longer has MultiEdit/],
    ['run_shell_command', /a tool of Gemini CLI/],
    ['search', /a tool of GitHub Copilot/],
    ['github/*', /no tool of this name/],
    ['Exec(git, ls)', /no tool of this name/],
    ['Read(a)Bash', /not of the form.*Balance its parentheses/],
    ['Read()a', /Balance/],
    ['a', /no tool of this name/],
  ])('says what is wrong with %s', (item, words) => {
    expect(found(AGENT, `tools: Read, ${item}`)).toEqual([`unknown-tool ${item}`]);
    expect(said(SKILL, `allowed-tools: ${item}`)).toMatch(words);
  });

  test.each([
    [AGENT, 'tools: LSP, Task, KillShell, mcp__a, mcp__a__b, mcp__a__*'],
    ['agent', 'tools: Teleport, read'],
    ['copilot-agent', 'description: a\ntools: [teleport, "a/*"]'],
  ])('leaves %s %j alone', (profile, yaml) => {
    expect(found(profile, yaml)).toEqual([]);
  });
});

describe('retired tools', () => {
  test('are one finding in a list, which names them', () => {
    const yaml = 'tools: LS, Read, BashOutput, LS';
    expect(found(AGENT, yaml)).toEqual(['unknown-tool LS']);
    expect(said(AGENT, yaml)).toBe('Claude Code no longer has LS or BashOutput. Remove them from "tools".');
  });

  test.each([
    ['LS, Read, MultiEdit, Edit, BashOutput', 'Read, Edit'],
    ['Read LS NotebookRead', 'Read'],
    ['["LS", "Read", "MultiEdit"]', '["Read"]'],
    ['["Read, LS", Edit]', undefined],
    ['\n  - LS\n  - Read\n  - MultiEdit', '\n  - Read'],
    ['\n  - LS # old\n  - Read', undefined],
    // An agent without the list would get every tool.
    ['LS, MultiEdit', undefined],
  ])('can be removed from %j, which leaves %j', (before, after) => {
    expect(suggested(AGENT, `tools: ${before}`)).toBe(after && `tools: ${after}`);
  });
});

describe('ineffective-rule', () => {
  test.each([
    [AGENT, 'tools', ['Bash(git status)', 'Read(src/**)', 'mcp__a__b(c)', 'mcp__*', 'Web*', 'mcp__a__b*']],
    [AGENT, 'tools', ['TaskGet(a)', 'ListAgents(a)']],
    [SKILL, 'allowed-tools', ['WebFetch(prompt:a)', '*(a)', 'Bash(a b*c d:*)', 'Bash(npm run a b:* c)']],
    [SKILL, 'disallowed-tools', ['mcp__a__b(c d:e)', 'WebFetch(a prompt:b)', 'Bash(my-timeout:5)']],
    [AGENT, 'disallowedTools', ['Bash(rm *)', 'Agent(Explore)', 'Task(a)']],
    [
      SKILL,
      'allowed-tools',
      [
        'mcp__*',
        'mcp__*a*__b',
        'B*',
        'Write(**)',
        'NotebookEdit(a)',
        'Glob(a)',
        'WebSearch(a)',
        'mcp__a__b(c:d)',
      ],
    ],
    [
      SKILL,
      'allowed-tools',
      ['Bash(make:a:*)', 'Bash(git:status)', 'Bash(git add:*, git rm:*)', 'Bash(gi*:*)', 'Bash(timeout:5)'],
    ],
    [
      SKILL,
      'disallowed-tools',
      [
        'Write(.env)',
        'Bash(command:rm *)',
        'WebFetch(a.example)',
        'WebFetch(https://a.example)',
        'WebFetch(domain:a.example/b)',
      ],
    ],
  ])('finds in %s %s: %j', (profile, key, items) => {
    expect(found(profile, `${key}: ${items.join(', ')}`)).toEqual(
      items.map((item) => `ineffective-rule ${item}`),
    );
  });

  test.each([
    [AGENT, 'tools: Agent(a, b), Task(a), Bash(*), Read(**), Workflow(a), AskUserQuestion'],
    [
      SKILL,
      'allowed-tools: Write(*), Write(), mcp__a__b(*), mcp__a__b*, Edit(src/**), WebFetch(domain:*.a.example), Skill(a:b)',
    ],
    [
      SKILL,
      'allowed-tools: Bash(ls:*), Bash(git * main), Bash(npm run test:unit:*), Bash(npm run test:* --watch), Bash(a && b)',
    ],
    [
      SKILL,
      'allowed-tools: Bash(curl http://localhost:* -s), Bash(PATH=a:b make *), PowerShell(C:\\a.exe *)',
    ],
    [AGENT, 'tools: EnterPlanMode(a)'],
    [SKILL, 'disallowed-tools: WebFetch(prompt:a), mcp__a__b(path:c)'],
    [SKILL, 'allowed-tools: Read(git:status), Bash(a * b:*c), Bash(git:*), Bash(echo ab:c)'],
    [SKILL, 'disallowed-tools: Bash(run_in_background:true), Agent(model:opus), mcp__a__b(c:d)'],
  ])('leaves %s %j alone', (profile, yaml) => {
    expect(found(profile, yaml)).toEqual([]);
  });

  test.each([
    'MyWrite',
    'WriteAll',
    'MyGlob',
    'Globs',
    'MyWebSearch',
    'WebSearches',
    'MyWebFetch',
    'WebFetches',
    'MyBash',
    'Bashful',
  ])('says nothing of a pattern of the unknown tool %s', (tool) =>
    expect(found(SKILL, `allowed-tools: ${tool}(ab:c)`)).toEqual([`unknown-tool ${tool}(ab:c)`]),
  );

  test('says that a pattern set apart leaves the whole tool', () => {
    expect(found(SKILL, 'allowed-tools: Bash (git *)')).toEqual(['ineffective-rule (git *)']);
    expect(said(SKILL, 'allowed-tools: Bash (git *)')).toMatch(/whole tool before it is granted/);
    expect(found(SKILL, 'disallowed-tools: Bash (rm *)')).toEqual(['ineffective-rule (rm *)']);
  });
});

describe('broad-grant', () => {
  const on = { levels: { 'broad-grant': 'warning' } };

  test.each([
    'Bash',
    'Bash(*)',
    'Bash()',
    'PowerShell',
    'Bash(bash:*)',
    'Bash(**)',
    'Bash(sh*)',
    'Bash(/bin/sh -c *)',
  ])('finds %s, once it is on', (item) => {
    expect(found(SKILL, `allowed-tools: Read, ${item}`, on)).toEqual([`broad-grant ${item}`]);
    expect(found(SKILL, `allowed-tools: Read, ${item}`)).toEqual([]);
  });

  test.each([
    ['{bash: allow}', ['broad-grant {bash: allow}']],
    ['{bash: {"*": ask, ls: allow}}', []],
    ['{bash: {"?*": allow}}', ['broad-grant {bash: {"?*": allow}}']],
  ])("in OpenCode's permission %s finds %j", (rules, findings) => {
    expect(found('opencode-agent', `permission: ${rules}`, on)).toEqual(findings);
  });

  test('finds bypassed permissions, and nothing that pre-approves no shell', () => {
    expect(found(AGENT, 'permissionMode: bypassPermissions', on)).toEqual(['broad-grant bypassPermissions']);
    expect(found(AGENT, 'tools: Bash\npermissionMode: plan', on)).toEqual([]);
    expect(
      found(
        SKILL,
        'allowed-tools: Bash(bash a.sh *), Bash(shasum *), Bash(* a), Bash(ssh *)\ndisallowed-tools: Bash',
        on,
      ),
    ).toEqual([]);
  });
});

test.each(['Zq, ', 'Zq\t', 'Bash(Zq(b) c) ', 'Zq*, '])(
  'a header full of %j gets at most 100 findings, with none of its text',
  (item) => {
    const content = md(
      `allowed-tools: ${item.repeat(50_000 / item.length)}Read`,
      `disallowed-tools: ${'Zq;'.repeat(3000)}`,
    );
    const findings = checkFrontmatter({ source: 'a.md', content, profile: SKILL });
    expect(findings.length).toBeLessThanOrEqual(100);
    expect(findings.map(({ code }) => code)).toContain('denies-nothing');
    expect(findings.map(({ field, expected, hint }) => field + expected + hint).join()).not.toContain('Zq');
  },
);

test("a denied server's prefix must be in lower case", () => {
  expect(found(AGENT, 'disallowedTools: MCP__shed, mcp__Shed')).toEqual(['denies-nothing MCP__shed']);
});
