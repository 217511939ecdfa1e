import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { examine } from '../../src/check/examine.js';
import { effectiveOf } from '../../src/hosts/hosts.js';
import { actionFor } from '../../src/hosts/opencode/permissions.js';
import { checkFrontmatter, decodeFrontmatter, fixFrontmatter, profiles } from '../../src/index.js';
import { checkProject } from '../../src/node/index.js';
import { examined, found, said, suggested, worded } from '../rules/meaning.js';
import { filled, tree } from '../support/tree.js';

const file = (yaml) => `---\n${yaml}\n---\nSort the seeds.\n`;
const findingsIn = (profile, content) => worded(checkFrontmatter({ source: 'a.md', content, profile }));
const codesOf = (profile, yaml) => findingsIn(profile, file(yaml)).map(({ code }) => code);
const effective = (profile, yaml) =>
  effectiveOf(
    profiles[profile],
    decodeFrontmatter({ source: 'a.md', content: file(yaml), profile }).metadata,
  );
const NAMED = 'name: a\ndescription: b\n';

const CASES = {
  'copilot-agent': [
    ["name: 404\ntools: ['search/usages', 'Web Docs', edit]\nmodel: [a, b]\nmcp-servers:"],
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
  ],
  'copilot-prompt': [['mode: agent\nmodel: a\ntools: [edit]'], ['agent: [a]', 'invalid-type']],
  'copilot-instructions': [
    ['applyTo: "**/*.ts, **/*.tsx"\nexcludeAgent: code-review'],
    ['applyTo: ["**/*.ts"]', 'ignored-field'],
  ],
  'opencode-agent': [
    ['mode: subagent\ncolor: "#ff5733"\ntools: {write: false, edit: false, notes_save: false}'],
    ['permission:\n  "*": deny\n  read: allow\n  bash: {"*": ask, "git status": allow, "rm *": deny}'],
    ['permission: deny'],
    ['tools: Bash', 'invalid-type'],
    ['tools: {bash: "false"}', 'invalid-type'],
    ['color: red', 'invalid-value'],
    ['permission: {bash: Deny}', 'invalid-value'],
    ['permission: {webfetch: {"*": deny}}', 'invalid-value'],
    ['permissions: {bash: deny}', 'misspelled-field'],
    ['tools: {Bash: false}', 'denies-nothing'],
    ['permission: {webfech: deny}', 'denies-nothing'],
    ...['\u201Cbash\u201D', '\u201C*\u201D', 'Web_Fetch', '"bash, edit"', 'bash;edit'].map((name) => [
      `permission:\n  ${name}: deny`,
      'denies-nothing',
    ]),
    ['permission: {"*": deny, Bash: deny}'],
    ['permission: {"bas*": deny, "my-notes_*": deny, todoread: deny}'],
    ['permission: {bash: deny, "*": allow}', 'ineffective-rule'],
    ['permission: {bash: {"rm *": deny, "*": ask}}', 'ineffective-rule'],
    ['permission: {webfetch: ask, "web*": allow}', 'ineffective-rule'],
    ['permission: {write: deny}', 'ineffective-rule'],
    ['permission: {write: deny, edit: deny}'],
    ['tools: {write: false, edit: true}', 'ineffective-rule'],
    ['tools: {apply_patch: false}', 'ineffective-rule'],
    ['tools: {bash: false}\npermission: {"*": allow, bash: deny}', 'ineffective-rule', 'ineffective-rule'],
    ['tools: {bash: false}\npermission: {bash: {"*": deny, ls: allow}}'],
    ['model: 2024-01-01', 'host-misreads'],
    ['model: "2024-01-01"\ndescription: a --- b'],
    ['---x: 1\npermission: deny', 'host-misreads'],
    ['permission: {bash: {a: deny, "ab*": allow, "a*b": allow}}'],
    ['prompt: Be brief', 'ignored-field'],
    ['permissionMode: plan', 'ignored-field'],
    ['permission: {Bash: ask}'],
    ['permission: {"*": deny, "a;b": deny}'],
    ['permission: {"bash*": deny}'],
    ['permission: {BASH: deny}', 'denies-nothing'],
    ['permission: {multiedit: ask}', 'ineffective-rule'],
    ['permission: {patch: deny}', 'ineffective-rule'],
    ['permission: {bash: ask, "*": deny}'],
    ['permission: {bash: allow, write: allow}'],
    ['permission: {"b?sh": deny, bash: deny, "*": deny}'],
    ['permission: {bash: deny, "b?sh": allow}', 'ineffective-rule'],
    ['permission: {bash: {git: deny, "git *": allow}}', 'ineffective-rule'],
    ['permission: {bash: {ab: deny, b: allow}}'],
    ['permission: {bash: deny}\ntools: {"*": true}'],
    ['tools: {Bash: false, edit: 1}', 'invalid-type'],
    ['permission: {write: deny, bash: never}', 'invalid-value'],
    ['other: 2024-01-01'],
    ...[
      '2024-1-2T3:04:05',
      '2024-01-02  03:04:05.25  -10:30',
      '2024-01-02t03:04:05Z',
      '2024-01-02 03:04:05+1',
    ]
      .concat('0b1', '-0b1_0_1', '+10_000__00')
      .map((value) => [`model: ${value}`, 'host-misreads']),
    ...['v2024-01-01', '2024-01-01-a', '2024-1-1', '2024-01-02 03:04:05 a', 'v1_0', '1_0a', '0b2'].map(
      (value) => [`model: ${value}`],
    ),
  ],
  'opencode-command': [
    ['agent: plan\nsubtask: true'],
    ...['allowed-tools', 'tools', 'permission', 'permissions', 'template'].map((key) => [
      `${key}: a`,
      'ignored-field',
    ]),
    ['model: 1_0', 'host-misreads'],
  ],
  'gemini-agent': [
    [
      `${NAMED}tools: [read_file, search_file_content, "mcp_*", mcp_notes_save, "mcp_notes_*", discovered_tool_a]`,
    ],
    [`${NAMED}mcp_servers: {notes: {command: notes, args: [a], other: 1}}`],
    ['name: a\nkind: remote\nagent_card_url: https://example.com/card'],
    ['name: a\nagent_card_json: "{}"'],
    ['name: a', 'missing-field'],
    ['name: A b\ndescription: b', 'invalid-value'],
    [`${NAMED}mcpServers: {}`, 'misspelled-field', 'unknown-field'],
    [`${NAMED}tools: read_file`, 'invalid-type'],
    ...['Read', 'mcp__notes', 'mcp_notes', '"mcp_notes_s*"', '"read_*"'].map((tool) => [
      `${NAMED}tools: [${tool}]`,
      'invalid-value',
    ]),
    [`${NAMED}kind: remote`, 'invalid-value'],
    [`${NAMED}agent_card_url: https://example.com\ntools: []`, 'invalid-value'],
    [`${NAMED}auth: {type: oauth}`, 'invalid-value'],
    [`${NAMED}model: 1_000`, 'host-misreads'],
  ],
  'cursor-agent': [
    [`${NAMED}readonly: True\nis_background: false # not yet\ntools: a, b`],
    ['readonly: true # no writes', 'host-misreads'],
    ['readonly:\n  true', 'host-misreads'],
    ['is_background: true # a', 'host-misreads'],
    ['"readonly": true', 'host-misreads'],
    ['{readonly: true}', 'host-misreads'],
    ['readonly: true\nnotes:\n  READONLY: false', 'host-misreads'],
    ['readonly: "true"', 'invalid-type'],
    ['force-default-model: true # a\nbackground: true # b', 'host-misreads', 'host-misreads'],
    ['description: "a:readonly: true"'],
    ['permissionMode: plan', 'ignored-field'],
    ['readonly: yes', 'invalid-type'],
    ['tools:\n  - a', 'ignored-field'],
    ['description: >\n  Sorts seeds', 'ignored-field'],
  ],
};

describe.each(Object.entries(CASES))('%s', (profile, cases) => {
  test.each(cases)('%j', (yaml, ...codes) => {
    expect(codesOf(profile, yaml)).toEqual(codes);
  });

  test('finds the same with CRLF', () => {
    for (const [yaml, ...codes] of cases) {
      expect(
        findingsIn(profile, file(yaml).replaceAll('\n', '\r\n')).map(({ code }) => code),
        yaml,
      ).toEqual(codes);
    }
  });
});

test.each([
  ['copilot-agent', 'infer: False', 'False', 'infer', /^false, in lower case/],
  ['copilot-agent', 'permissionMode: plan', 'permissionMode', undefined, /^no "permissionMode".*"tools"/],
  ['opencode-agent', 'name: a\n---x: 1', '---', undefined, /three dashes/],
  ['opencode-agent', 'name: 1_0', '1_0', 'name', /whole configuration/],
  ['gemini-agent', `${NAMED}model: 1_0`, '1_0', 'model', /refuses the file/],
  ['opencode-agent', 'tools: {Write: false}', 'Write', 'tools', /^the name "edit".*keeps edit/],
  ['opencode-agent', 'permission: {bash;: deny}', 'bash;', 'permission', /^the name "bash"/],
  ['opencode-agent', 'permission: {write: deny}', 'deny', 'permission', /can still write/],
  ['opencode-agent', 'tools: {write: false, edit: true}', 'false', 'tools', /here that is "allow"/],
  ['cursor-agent', 'name: a\nreadonly: true # b', 'readonly: true # b', 'readonly', /agent can write/],
  ['cursor-agent', '"readonly": true', 'true', 'readonly', /agent can write/],
  ['cursor-agent', 'x:\n  readonly: true', '  readonly: true', 'readonly', /"readonly" as true/],
  ['cursor-agent', '"background": true', 'true', 'background', /"background" as false/],
])('in %s %j, the finding is at %j', (profile, yaml, place, field, words) => {
  expect(found(profile, yaml).map((finding) => finding.replace(/^\S+ /, ''))).toEqual([place]);
  expect(examined(profile, yaml).faults[0].field).toBe(field);
  expect(said(profile, yaml)).toMatch(words);
});

test.each([
  ['copilot-agent', 'infer: FALSE', 'infer: false'],
  ['opencode-agent', 'tools: {Bash: false}', 'tools: {bash: false}'],
])('in %s %j, the suggestion is %j', (profile, yaml, mended) => {
  expect(suggested(profile, yaml)).toBe(mended);
});

test.each([
  [8192, ['ineffective-rule']],
  [8193, []],
])("OpenCode's rules of %i characters get %j", (length, codes) => {
  const pattern = 'a'.repeat(length - 8000 - 'write*x'.length);
  const others = Array.from({ length: 8 }, (_, name) => `${name}: {${'a'.repeat(999)}: allow}`);
  expect(codesOf('opencode-agent', `permission: {write: deny, ${others}, x: {${pattern}: allow}}`)).toEqual(
    codes,
  );
});

test('Cursor reads no flag from the body, and takes a README for no agent', () => {
  expect(findingsIn('cursor-agent', `${file(NAMED)}readonly: true`)).toEqual([]);
  const codes = (path) =>
    examine('a: b', { profile: profiles['cursor-agent'], path }).faults.map(({ code }) => code);
  expect(['README.md', 'a/readme.md', 'readme.mdc', 'my-readme.md'].map(codes)).toEqual([
    [],
    [],
    ['not-loaded'],
    ['not-loaded'],
  ]);
});

test.each([
  ['opencode-agent', 'color: red', 'whole configuration fails'],
  ['opencode-command', 'subtask: 1', 'whole configuration fails'],
  ['opencode-agent', 'permission:\n  *: deny', 'Put the key in quotes'],
  ['gemini-agent', `${NAMED}color: red`, 'the host refuses the file'],
  ['gemini-agent', '- name: a\n  kind: remote', 'The header is a list'],
])('in %s, the hint for %j says "%s"', (profile, yaml, words) => {
  expect(findingsIn(profile, file(yaml))).toMatchObject([{ hint: expect.stringContaining(words) }]);
});

test.each([
  ['{bash: allow}', ['broad-grant']],
  ['allow', ['broad-grant']],
  ['{bash: {"*": ask, ls: allow}}', []],
])("OpenCode's permission %s is %j", async (permission, codes) => {
  const cwd = tree({ '.opencode/agents/a.md': file(`permission: ${permission}`) });
  const { findings } = await checkProject({ cwd, config: { rules: { 'broad-grant': 'warning' } } });
  expect(findings.map(({ code }) => code)).toEqual(codes);
});

test('Gemini CLI refuses a byte order mark, which the fixer removes', () => {
  const { content, fixed } = fixFrontmatter({
    source: 'a.md',
    content: `\uFEFF${file(NAMED)}`,
    profile: 'gemini-agent',
  });
  expect([content, worded(fixed).map(({ code }) => code)]).toEqual([file(NAMED), ['host-misreads']]);
});

test("the fixer quotes Copilot's bare globs", () => {
  const { content } = fixFrontmatter({
    source: 'a.md',
    content: file('applyTo: **/*.ts'),
    profile: 'copilot-instructions',
  });
  expect(content).toBe(file('applyTo: "**/*.ts"'));
});

describe('what the host ends up with', () => {
  test('OpenCode puts a permission in the place of the same switch', () => {
    expect(
      effective(
        'opencode-agent',
        'maxSteps: 3\npermission: {"*": ask, edit: {a: allow}}\ntools: {write: false, bash: true}',
      ),
    ).toEqual({
      steps: 3,
      permission: [
        { name: 'edit', pattern: 'a', action: 'allow' },
        { name: 'bash', pattern: '*', action: 'allow' },
        { name: '*', pattern: '*', action: 'ask' },
      ],
    });
  });

  test("OpenCode's wildcards match as the same regular expression does", () => {
    const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
    fc.assert(
      fc.property(textOf('a', 'b', ' ', '*', '?'), textOf('a', 'b', ' '), (pattern, input) => {
        const source = pattern
          .replaceAll('*', '.*')
          .replaceAll('?', '.')
          .replace(/ \.\*$/, '( .*)?');
        const action = actionFor([{ name: '*', pattern, action: 'deny' }], 'bash', input);
        expect(action === 'deny').toBe(new RegExp(`^${source}$`).test(input));
      }),
      { numRuns: 2000, seed: 1 },
    );
  });

  test.each([
    ['claude-skill', 'disable-model-invocation: false', {}],
    ['claude-plugin-agent', 'tools: Read Agent Task(a, b)', { tools: ['Read', 'Task(a)', 'Task(b)'] }],
    ['claude-plugin-agent', 'tools: Read(a) * Agent(a)', { tools: ['*', 'Agent(a)'] }],
    [
      'claude-plugin-agent',
      'tools: MyAgent(a) Agent(a)b a.b(c)',
      { tools: ['MyAgent', 'Agent(a)b', 'a.b(c)'] },
    ],
    ['claude-plugin-agent', 'tools: MyTask TaskGet Agent(a)', { tools: ['MyTask', 'TaskGet', 'Agent(a)'] }],
    ['claude-plugin-agent', 'tools: []\nmemory: user', { tools: ['Read', 'Write', 'Edit'], memory: 'user' }],
    ['copilot-agent', '', { agents: ['*'] }],
    ['copilot-prompt', '', { tools: ["the agent's tools"] }],
    ['opencode-agent', '', { permission: [] }],
  ])('in %s, of %j', (profile, yaml, record) => {
    expect(effective(profile, yaml)).toStrictEqual(record);
  });

  test('a star is no limit, and Gemini CLI has limits of its own', () => {
    expect(effective('copilot-agent', 'tools: ["*", edit]')).not.toHaveProperty('tools');
    expect(effective('gemini-agent', `${NAMED}tools: ["*"]\nmax_turns: 5`)).toEqual({
      name: 'a',
      description: 'b',
      max_turns: 5,
      timeout_mins: 10,
    });
  });
});

describe('the preset auto', () => {
  /** Each host refuses another key of this header. */
  const TELLTALE = file(
    `${NAMED}shell: []\ncolor: {}\ntarget: []\nsubtask: []\nreadonly: []\nmode: {}\napplyTo: {}`,
  );
  const refused = async (files, preset) => {
    const { findings } = await checkProject({ cwd: tree(files), preset });
    return findings.filter(({ severity }) => severity === 'error').map(({ field }) => field ?? 'any key');
  };

  test.each([
    ['.claude/agents/a.md', ['color']],
    ['any/where/SKILL.md', ['shell']],
    ['.github/skills/a/SKILL.md', ['shell']],
    ['.github/agents/a.md', ['target']],
    ['.github/chatmodes/a.chatmode.md', ['target']],
    ['agents/a.agent.md', ['target']],
    ['.github/prompts/a.prompt.md', ['mode']],
    ['.github/instructions/deep/a.instructions.md', ['applyTo']],
    ['.opencode/agent/deep/a.md', ['color', 'mode']],
    ['.opencode/modes/a.md', ['color', 'mode']],
    ['.opencode/commands/a.md', ['subtask']],
    ['.gemini/agents/a.md', Array(7).fill('any key')],
    ['.cursor/agents/deep/a.mdc', ['readonly']],
  ])('reads %s as its host does', async (path, fields) => {
    expect(await refused({ [path]: TELLTALE })).toEqual(fields);
  });

  test.each([
    ['.github/agents/a.agent.md', '.github/chatmodes/a.chatmode.md'],
    ['.github/agents/a.md', '.github/agents/deep/a.agent.md'],
    ['.github/prompts/a.prompt.md', '.github/prompts/deep/a.prompt.md'],
    ['.opencode/agent/a.md', '.opencode/mode/a.md'],
    ['.cursor/agents/a.md', '.cursor/agents/deep/a.markdown'],
  ])('gives %s and %s one name, unless a header gives another', async (first, second) => {
    const codes = async (yaml) => {
      const cwd = tree({ [first]: file(''), [second]: file(yaml) });
      return (await checkProject({ cwd })).findings.map(({ code }) => code);
    };
    expect([await codes(''), await codes('name: b')]).toEqual([['duplicate-name', 'duplicate-name'], []]);
  });

  test('claims no bare folder, and no file that a host leaves out', async () => {
    const paths = [
      'agents/a.md',
      'commands/a.md',
      '.github/agents/README.md',
      '.gemini/agents/_a.md',
      '.cursor/rules/a.mdc',
    ];
    expect(await refused({ ...filled(TELLTALE, ...paths), 'a/SKILL.md': file(NAMED) })).toEqual([]);
  });

  test("another preset claims nothing in a host's folder", async () => {
    const paths = [
      '.github/agents/a.md',
      '.opencode/commands/a.md',
      '.cursor/skills/a/SKILL.md',
      '.gemini/agents/a.md',
    ];
    expect(await refused({ ...filled(TELLTALE, ...paths), 'a/SKILL.md': file(NAMED) }, 'claude')).toEqual([]);
  });

  test('says which host objects, where two load one file', async () => {
    const cwd = tree({
      '.claude-plugin/plugin.json': '{}',
      'gemini-extension.json': '{}',
      'agents/a.md': file(`${NAMED}color: red`),
    });
    expect((await checkProject({ cwd })).findings).toMatchObject([
      { code: 'unknown-field', hint: expect.stringMatching(/Gemini CLI\.$/) },
    ]);
  });

  test.each([
    ['.gemini/agents/old/a.md', file(NAMED)],
    ['.gemini/agents/a.MD', file(NAMED)],
    ['.cursor/agents/a.md', 'Sort the seeds.'],
    ['.cursor/agents/a.md', `---\n${NAMED}---\n\n`],
  ])('warns that %s is not loaded', async (path, content) => {
    expect(worded((await checkProject({ cwd: tree({ [path]: content }) })).findings)).toMatchObject([
      { code: 'not-loaded' },
    ]);
  });
});
