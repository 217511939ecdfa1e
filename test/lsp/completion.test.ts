import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { succeed } from '../../src/core/diagnostics/fault.js';
import { readContent } from '../../src/engine/read.js';
import { roleOfProfile } from '../../src/hosts/hosts.js';
import { D, defineProfile, profiles } from '../../src/index.js';
import { complete } from '../../src/lsp/completion.js';
import { hover } from '../../src/lsp/hover.js';
import { NO_ANALYSIS } from '../../src/lsp/project.js';

/** `‸` is the cursor. */
function ask(feature, profile, marked, format) {
  const document = TextDocument.create('', '', 0, marked.replace('‸', ''));
  const role = roleOfProfile(typeof profile === 'string' ? profiles[profile] : profile);
  const readings = readContent(succeed(document.getText()), [
    { ...role, reader: format ? { ...role.reader, format } : role.reader },
  ]);
  const analysis = { ...NO_ANALYSIS, readings };
  return { document, answer: feature(analysis, document, document.positionAt(marked.indexOf('‸'))) };
}

const labels = (profile, marked, format) =>
  ask(complete, profile, marked, format).answer.map(({ label }) => label);

const FORMS = [
  (header) => `---\n${header}\n---\nBody\n`,
  (header) => `---\n${header}`,
  (header) => `\uFEFF---\n${header}\n---\n`.replaceAll('\n', '\r\n'),
];

test.each([
  ['claude-agent', '‸', 'name', 'name: '],
  ['claude-agent', 'name: [a\nmo‸', 'model', 'name: [a\nmodel: '],
  ['claude-agent', 'mo‸dle: opus', 'model', 'model: opus'],
  ['claude-agent', 'description: |\n  a: b\n\n‸', 'model', 'description: |\n  a: b\n\nmodel: '],
  ['claude-agent', 'model:‸', 'opus', 'model: opus'],
  ['claude-agent', 'model: "op‸"', 'opus[1m]', 'model: "opus[1m]"'],
  ['claude-agent', 'effort: ‸', 'high', 'effort: high'],
  ['claude-agent', 'background: ‸', 'true', 'background: true'],
  ['claude-agent', 'tools: Read, Gr‸', 'Grep', 'tools: Read, Grep'],
  ['claude-agent', 'tools: Bash(a b) ‸', 'Grep', 'tools: Bash(a b) Grep'],
  ['claude-agent', 'tools: [Read,\n  "G‸', 'Grep', 'tools: [Read,\n  "Grep'],
  ['claude-agent', 'tools: # few\n  - Read\n  - ‸', 'Grep', 'tools: # few\n  - Read\n  - Grep'],
  ['claude-agent', 'tools:\n- Read\n-‸', 'Grep', 'tools:\n- Read\n- Grep'],
  ['claude-agent', 'hooks:\n  ‸', 'Stop', 'hooks:\n  Stop: '],
  ['gemini-agent', 'tools: [‸]', 'read_file', 'tools: [read_file]'],
  ['gemini-agent', 'mcp_servers:\n  a:\n    com‸', 'command', 'mcp_servers:\n  a:\n    command: '],
  ['gemini-agent', 'mcp_servers: {a: {cwd: x, ‸}}', 'command', 'mcp_servers: {a: {cwd: x, command: }}'],
  ['copilot-agent', 'handoffs:\n  - label: a\n    ‸', 'agent', 'handoffs:\n  - label: a\n    agent: '],
  ['opencode-agent', 'permission:\n  ‸', 'bash', 'permission:\n  bash: '],
  ['opencode-agent', 'permission:\n  bash:\n    "a *": ‸', 'ask', 'permission:\n  bash:\n    "a *": ask'],
  ['opencode-agent', 'permission: {bash: ‸}', 'deny', 'permission: {bash: deny}'],
])('%s completes %j with %s', (profile, header, wanted, result) => {
  for (const form of FORMS) {
    const { document, answer } = ask(complete, profile, form(header));
    const edits = answer.filter(({ label }) => label === wanted).map(({ textEdit }) => textEdit);
    expect(TextDocument.applyEdits(document, edits)).toBe(form(result));
  }
});

test.each([
  '‸---\n---\n',
  '---\n‸---\n',
  '---\n---\n‸',
  'No header\n‸',
  '---\n# ‸',
  '---\ntools: Read # ‸',
  '---\ndescription: Use ‸',
  '---\ndescription: >\n  model: ‸',
  '---\ntools: Bash(git ‸',
  '---\ntools: [Read] ‸',
  '---\nmodel: opus ‸',
  '---\nmcpServers:\n  ‸',
  '---\nunknown: ‸',
])('nothing is offered at %j', (marked) => {
  expect(labels('claude-agent', marked)).toEqual([]);
});

test('a key that its map has already, above or below, is not offered again', () => {
  const offered = labels('claude-agent', '---\nname: a\n‸\nhooks:\n  model: a\n"tools": Read\n---\n');
  expect(['name', 'hooks', 'tools', 'model'].filter((key) => offered.includes(key))).toEqual(['model']);
});

test('the names of a map are not offered as its value', () => {
  expect(labels('opencode-agent', '---\npermission: ‸')).toEqual(['allow', 'ask', 'deny']);
});

test.each([
  ['---\n‸name: [a\n', /^What the definition is called.*It is required/s],
  ['---\n"to‸ols": Read\n---\n', /^The only tools/],
  ['---\ndescription: mo‸del\n---\n', /^$/],
  ['---\nhooks:\n  mo‸del: a\n---\n', /^$/],
  ['---\n---\nmo‸del: a\n', /^$/],
])('hover at %j', (marked, expected) => {
  expect(ask(hover, 'claude-agent', marked).answer?.contents.value ?? '').toMatch(expected);
});

test("in any header, an edit stays on the cursor's line and holds the cursor", () => {
  const piece = fc.constantFrom('tools', 'model', 'Re', ': ', '- ', '\r\n', '😀', ...':-\n "\'[]{},#(');
  const pieces = fc.array(piece, { maxLength: 8 }).map((all) => all.join(''));
  fc.assert(
    fc.property(pieces, pieces, (before, after) => {
      const { document, answer } = ask(complete, 'claude-agent', `---\n${before}‸${after}`);
      const { line, character } = document.positionAt(4 + before.length);
      for (const { start, end } of answer.slice(0, 1).map(({ textEdit }) => textEdit.range)) {
        expect([start.line, end.line]).toEqual([line, line]);
        expect(start.character <= character && character <= end.character).toBe(true);
      }
    }),
    { numRuns: 1000 },
  );
});

const trigger = D.discriminatedUnion('kind', {
  cron: D.struct({ schedule: D.string }),
  push: D.struct({ branch: D.string }),
});
const JOB = defineProfile({
  name: 'job',
  fields: {
    level: D.withDefault(D.nullable(D.literal('low', 'high')), 'low'),
    trigger,
    steps: D.array(D.struct({ when: trigger, more: D.array(D.struct({ quiet: D.boolean })) })),
  },
});

test.each([
  ['frontmatter', '---\nlevel: ‸', ['low', 'high', 'null']],
  ['frontmatter', '---\ntrigger:\n  ‸', ['kind', 'schedule', 'branch']],
  ['frontmatter', '---\ntrigger:\n  kind: cron‸', ['cron', 'push']],
  ['frontmatter', '---\ntrigger:\n  b‸\n  kind: "push"', ['branch']],
  ['frontmatter', '---\nsteps:\n- when:\n    kind: push\n- when:\n    kind: cron\n    ‸', ['schedule']],
  ['json', '{"level": "low", ‸}', ['trigger', 'steps']],
  ['json', '{"le‸vel": "low", "steps": []}', ['level', 'trigger']],
  ['json', '{"level": ‸}', ['low', 'high', 'null']],
  ['json', '{"level": "low" ‸}', []],
  ['json', '{"trigger": {"‸", "kind": "push"}}', ['branch']],
  ['json', '{"steps": [{"more": []}, {"more": [{"quiet": t‸', ['true', 'false']],
  ['jsonc', '{ /* "level": */ // ‸\n}', []],
  ['jsonc', '{ /* "steps": [ */ "level": "‸"}', ['low', 'high', 'null']],
  ['toml', 'level = "low"\n‸', ['trigger', 'steps']],
  ['toml', 'level = ‸', ['low', 'high']],
  ['toml', '# level = ‸', []],
  ['toml', '[trigger]\n‸\nkind = "cron"', ['schedule']],
  ['toml', 'a = """\n[steps]\n"""\ntrigger.‸', ['kind', 'schedule', 'branch']],
  ['toml', 'trigger = { kind = "push", ‸ }', ['branch']],
  ['toml', '[[steps]]\n[steps.‸]', ['when', 'more']],
  ['toml', '[[steps]]\n[[steps.more]]\nquiet = ‸', ['true', 'false']],
])('in %s, %j offers %j', (format, marked, expected) => {
  expect(labels(JOB, marked, format)).toEqual(expected);
});

test.each([
  ['json', '{"le‸": 1}', 'level', '{"level": 1}'],
  ['toml', 'le‸ = 1', 'level', 'level = 1'],
  ['toml', "level = 'h‸'", 'high', 'level = "high"'],
])('in %s, %j is completed with %s as that format writes it', (format, marked, wanted, result) => {
  const { document, answer } = ask(complete, JOB, marked, format);
  const edits = answer.filter(({ label }) => label === wanted).map(({ textEdit }) => textEdit);
  expect(TextDocument.applyEdits(document, edits)).toBe(result);
});

test.each([
  ['frontmatter', '---\nle‸vel: low', /The default is "low"/],
  ['frontmatter', '---\ntrigger:\n  ki‸nd: cron', /"cron" or "push"/],
  ['json', '{"steps": [{"more": [{"qu‸iet": true}]}]}', /true or false/],
  ['toml', '[trigger]\nkind = "cron"\nsche‸dule = "a"', /a string/],
  ['toml', 'a = "le‸vel"', /^$/],
])('hover in %s at %j', (format, marked, expected) => {
  expect(ask(hover, JOB, marked, format).answer?.contents.value ?? '').toMatch(expected);
});

test.each([
  ['json', `{"steps": ${'['.repeat(200_000)}‸`],
  ['json', `${'{"a": '.repeat(50_000)}‸`],
  ['toml', `steps = ${'['.repeat(200_000)}‸`],
  ['toml', `[${'a.'.repeat(100_000)}‸`],
  ['frontmatter', `---\nsteps: ${'['.repeat(50_000)}‸`],
])('deeply nested %s gets no suggestion, and no failure (%#)', (format, marked) => {
  expect(labels(JOB, marked, format)).toEqual([]);
  expect(ask(hover, JOB, marked, format).answer).toBeUndefined();
});
