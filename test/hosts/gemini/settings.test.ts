// The rows of facts cover `check`. This is about `list`, the gate, and what must not be reported.
import { expect, test } from 'vitest';
import { checkFiles, listAuthority } from '../../../src/index.js';
import { compare } from '../../support/engine.js';
import { verdicts } from '../support.js';

const [SETTINGS, POLICY, SHELL] = ['.gemini/settings.json', '.gemini/policies/a.toml', 'run_shell_command'];
const json = JSON.stringify;
const tools = (lists) => ({ tools: lists });
const notes = (more) => ({ mcpServers: { notes: { command: 'notes', ...more } } });
const hookAt = (event) => ({ hooks: { [event]: [{ hooks: [{ type: 'command', command: 'a' }] }] } });
const rule = (decision) => `[[rule]]\ntoolName = "${SHELL}"\ndecision = "${decision}"\n`;

test.each([
  [{}, { ui: { theme: 'a' } }, 'pass'],
  [{}, tools({ exclude: [SHELL] }), 'pass'],
  [tools({ exclude: [SHELL] }), tools({ exclude: ['ShellTool'] }), 'pass'],
  [tools({ exclude: [SHELL] }), {}, 'review'],
  [tools({ exclude: [SHELL] }), tools({ exclude: SHELL }), 'block'],
  [tools({ confirmationRequired: ['replace'] }), {}, 'review'],
  [tools({ exclude: [SHELL], confirmationRequired: ['replace'] }), tools({ exclude: [SHELL] }), 'review'],
  // A list that limits the tools also approves them.
  [{}, tools({ core: [SHELL] }), 'review'],
  [tools({ core: [SHELL, 'glob'] }), tools({ core: ['glob'] }), 'pass'],
  [tools({ core: ['glob'] }), {}, 'review'],
  [tools({ core: [`${SHELL}(git)`] }), tools({ core: [SHELL] }), 'review'],
  // A list that approves some commands also refuses the others.
  [tools({ allowed: [`${SHELL}(git)`] }), {}, 'review'],
  [tools({ allowed: [`${SHELL}(git)`, `${SHELL}(ls)`] }), tools({ allowed: [`${SHELL}(ls)`] }), 'pass'],
  [tools({ allowed: ['replace'] }), {}, 'pass'],
  // A denial that denies nothing hides no grant.
  [
    tools({ exclude: [`${SHELL}(rm)`] }),
    tools({ exclude: [`${SHELL}(rm)`], allowed: [`${SHELL}(rm)`] }),
    'review',
  ],
  [notes(), notes({ trust: true }), 'review'],
  [notes(), notes({ excludeTools: ['save'] }), 'pass'],
  [notes({ excludeTools: ['save'] }), notes(), 'review'],
  [{}, { general: { defaultApprovalMode: 'auto_edit' } }, 'review'],
  [{ security: { disableYoloMode: 'true' } }, {}, 'review'],
  [hookAt('SessionStart'), {}, 'pass'],
  [hookAt('AfterAgent'), {}, 'review'],
  [hookAt('BeforeTool'), { ...hookAt('BeforeTool'), hooksConfig: { disabled: ['a'] } }, 'review'],
  [{}, { policyPaths: ['a'] }, 'review'],
])('the gate, from %j to %j', (before, after, verdict) => {
  expect(compare({ [SETTINGS]: json(before) }, { [SETTINGS]: `// A note.\n${json(after)}` }).verdict).toBe(
    verdict,
  );
});

test.each([POLICY, 'rules/a.toml'])(
  'a change to the policy %s, which the settings name, is for review',
  (path) => {
    const files = { [SETTINGS]: json({ policyPaths: [path.replace('/a.toml', '')] }), [path]: rule('deny') };
    expect(compare(files, { [path]: rule('allow') }).verdict).toBe('review');
    expect(compare(files, { [path]: null }).verdict).toBe('review');
  },
);

test('a policy that loads is not checked, and a comment in it passes the gate', () => {
  const files = { [SETTINGS]: json({ policyPaths: ['.gemini/policies'] }), [POLICY]: rule('deny') };
  expect(checkFiles(files)).toMatchObject({ findings: [], notChecked: [{ path: POLICY }] });
  expect(compare(files, { [POLICY]: `# A note.\n${rule('deny')}` }).verdict).toBe('pass');
});

test.each([
  { novel: 'HUSH' },
  tools({ novel: 'HUSH' }),
  notes({ novel: 'HUSH' }),
  notes({ env: { A: 'HUSH' } }),
  { experimental: { novel: 'HUSH' } },
])('no report prints what is under a key that we do not read, in %j', (settings) => {
  const files = { [SETTINGS]: json(settings) };
  const changes = [
    compare({ [SETTINGS]: '{}' }, files),
    compare(files, { [SETTINGS]: json(settings).replace('HUSH', 'HUSH2') }),
  ];
  expect(changes.map(({ verdict }) => verdict)).toEqual(['review', 'review']);
  expect(json([changes, checkFiles(files), listAuthority(files)])).not.toContain('HUSH');
});

test('list shows no denial that denies nothing, and shows that "core" approves', () => {
  const settings = {
    ...notes(),
    ...hookAt('BeforeTool'),
    ...tools({ core: [SHELL], exclude: [`${SHELL}(rm)`] }),
  };
  const { capabilities } = listAuthority({ [SETTINGS]: json(settings) });
  expect(capabilities.map(({ kind }) => kind).sort()).toEqual(['denial', 'hook', 'permission', 'server']);
  expect(json(capabilities)).not.toContain('(rm)');
});

test.each([
  [{ security: { disableYoloMode: 'true' }, model: { maxSessionTurns: '$TURNS' } }, []],
  [tools({ approvalMode: 'plan' }), []],
  [{ ...notes(), ...tools({ exclude: ['save', 'mcp_*', 'WriteFileTool'] }) }, []],
  [tools({ exclude: ['delete_all'] }), ['warning denies-nothing gemini']],
  [tools({ Exclude: [SHELL] }), ['error misspelled-field gemini']],
  [{ excludeTools: [SHELL], ...tools({ exclude: [SHELL] }) }, ['warning ignored-field gemini']],
  [{ ui: { hideTips: 1 } }, ['warning invalid-settings gemini']],
])('check, with %j', (settings, found) => {
  expect(verdicts({ [SETTINGS]: json(settings) })).toEqual(found);
});
