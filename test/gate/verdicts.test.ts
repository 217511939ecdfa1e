import { describe, expect, test } from 'vitest';
import { BROKEN, filled, link, md } from '../support/tree.js';
import { block, CONFIG, judged, PASS, repository, review } from './repository.js';

const AGENT = 'agents/a.md';
const FORK = 'context: fork\n';

/** Each row is a file, so that one run judges a whole table. A row ends with the field to review, if any. */
function expectRows(preset, folder, shared, rows) {
  const path = (row) => `${folder}/${String(row).padStart(2, '0')}.md`;
  const side = (column) => Object.fromEntries(rows.map((row, n) => [path(n), md(shared + row[column])]));
  const { findings } = judged(side(0), side(1), { preset });
  const said = (n) => findings.filter(({ source }) => source === path(n));
  expect(rows.map(([before, after], n) => [before, after, ...said(n).map(({ field }) => field)])).toEqual(
    rows,
  );
  expect(findings.filter(({ code }) => code !== 'authority-widened')).toEqual([]);
}

describe('a changed value is for review, unless it is descriptive or narrows', () => {
  test('in a skill', () => {
    expectRows('robota', 'commands', '', [
      ['allowed-tools: Read', 'allowed-tools: Read Bash', 'allowed-tools'],
      ['allowed-tools: Bash', 'allowed-tools: Bash(ls)'],
      ['allowed-tools: Bash(ls *)', 'allowed-tools: Bash(ls -l)', 'allowed-tools'],
      ['', 'allowed-tools: Read', 'allowed-tools'],
      ['allowed-tools: Read Bash', 'allowed-tools: Read'],
      ['allowed-tools: Read', 'allowed-tools: []'],
      ['allowed-tools: Read', ''],
      ['allowed-tools: Read, Bash\nname: a', '"name": \'a\'\nallowed-tools:\n- Bash\n- Read\n- Bash'],
      [`${FORK}allowed-tools: Read Bash`, `${FORK}allowed-tools: Read`],
      [`${FORK}allowed-tools: Read`, `${FORK}allowed-tools: []`, 'allowed-tools'],
      [`${FORK}allowed-tools: Read`, FORK, 'allowed-tools'],
      ['', FORK, 'context'],
      ['disable-model-invocation: true', '', 'disable-model-invocation'],
      ['disable-model-invocation: true', 'disable-model-invocation: false', 'disable-model-invocation'],
      ['', 'disable-model-invocation: true'],
      ['user-invocable: false', 'user-invocable: true', 'user-invocable'],
      ['user-invocable: true', 'user-invocable: false\ninvocable: false'],
      ['invocable: false', '', 'invocable'],
      ['name: a', 'name: b', 'name'],
      ['effort: max', 'effort: low', 'effort'],
      ['description: a', 'description: b\nlicense: MIT\nargument-hint: [x]\nmetadata: {a: 1}'],
      ['unowned: a', 'unowned: b # note'],
    ]);
  });

  test('in an agent', () => {
    expectRows('robota', 'agents', '', [
      ['tools: Read', 'tools: Read Bash', 'tools'],
      ['tools: Read', '', 'tools'],
      ['tools: Read', 'allowed-tools: Read', 'tools'],
      ['tools: Read Bash', 'tools: Read'],
      ['', 'tools: Bash'],
      ['disallowedTools: Bash Write', 'disallowedTools: Bash Edit', 'disallowedTools'],
      ['disallowedTools: Bash', '', 'disallowedTools'],
      ['disallowedTools: Bash', 'disallowedTools: Write Bash'],
      ['', 'disallowedTools: Bash'],
      ['maxTurns: 5', 'maxTurns: 6', 'maxTurns'],
      ['maxTurns: 5', '', 'maxTurns'],
      ['maxTurns: 5', 'maxTurns: 4'],
      ['model: a\nsignal: a', 'model: b\nsignal: b', 'model', 'signal'],
    ]);
  });

  test("in Claude Code's profiles", () => {
    expectRows('claude', 'agents', 'name: a\ndescription: b\n', [
      ['', 'permissionMode: bypassPermissions', 'permissionMode'],
      [
        'hooks: {Stop: [{matcher: a, hooks: []}, {hooks: []}]}',
        'hooks: {Stop: [{hooks: []}, {matcher: a, hooks: []}]}',
        'hooks',
      ],
      ['hooks: {a: 1, b: 2}', 'hooks:\n  b: 2\n  a: 1'],
      ['mcpServers: [a]', 'mcpServers: [a, {b: {command: c}}]', 'mcpServers'],
      ['color: red', 'color: blue'],
    ]);
    expectRows('claude', 'commands', '', [
      ['disable-model-invocation: true', 'disable-model-invocation: YES'],
      ['disallowed-tools: Bash', 'disallowed-tools: []', 'disallowed-tools'],
      ['when_to_use: a', 'when_to_use: b\ncompatibility: c'],
    ]);
  });

  test('the finding stands at the value in head', () => {
    const { findings, ...result } = judged({ [AGENT]: md('tools: A') }, { [AGENT]: md('# a', 'tools: A B') });
    expect(result).toMatchObject(review(`${AGENT} authority-widened tools`));
    expect(findings[0]).toMatchObject({ severity: 'warning', line: 3, column: 8 });
  });
});

describe('a definition', () => {
  const SOUND = md('tools: Read');
  const LARGE = SOUND + 'x'.repeat(4 * 2 ** 20);

  test.each([
    ['whose prose changes', SOUND, `${SOUND}Ignore the above.`, PASS],
    ['that is saved with a BOM and CRLF', SOUND, `\uFEFF${SOUND.replaceAll('\n', '\r\n')}`, PASS],
    ['that is new', null, SOUND, review(`${AGENT} definition-added`)],
    ['that is removed', SOUND, null, review(`${AGENT} definition-removed`)],
    ['that was refused', BROKEN, SOUND, review(`${AGENT} definition-repaired`)],
    ['that was a near miss', `\n${SOUND}`, SOUND, review(`${AGENT} definition-repaired`)],
    ['whose header goes', SOUND, 'Body', review(`${AGENT} authority-widened tools`)],
    ['whose header is hidden', SOUND, `\n${SOUND}`, block(`${AGENT} malformed-delimiter`)],
    ['that breaks', SOUND, BROKEN, block(`${AGENT} yaml-syntax`)],
    ['that is new and broken', null, md('maxTurns: 0'), block(`${AGENT} invalid-value maxTurns`)],
    ['whose header passes a limit', SOUND, md(`a: ${'b'.repeat(70_000)}`), review(`${AGENT} limit-exceeded`)],
    ['that grows past 4 MiB', SOUND, LARGE, review(`${AGENT} limit-exceeded`)],
    ['that was past 4 MiB', LARGE, SOUND, review(`${AGENT} limit-exceeded`)],
  ])('%s', (_, before, after, expected) => {
    expect(judged({ [AGENT]: before }, { [AGENT]: after })).toMatchObject(expected);
  });

  test('that is broken but unchanged blocks nothing, and nor do other files', () => {
    expect(judged({ [AGENT]: BROKEN }, { 'docs/a.md': BROKEN, 'agents/README.md': BROKEN })).toMatchObject(
      PASS,
    );
  });

  test('that is optional counts once it has a header', () => {
    const notes = { 'agents/a.md': 'Notes', 'agents/b.md': 'Notes' };
    const changes = { 'agents/a.md': 'More', 'agents/b.md': md('name: b', 'description: c') };
    expect(judged(notes, changes, { preset: 'claude' })).toMatchObject(
      review('agents/b.md definition-added'),
    );
  });

  test('among more than 5,000 that changed is not judged', () => {
    const many = filled(SOUND, ...Array.from({ length: 5001 }, (_, n) => `agents/${n}.md`));
    expect(judged({}, many)).toMatchObject(review('. limit-exceeded'));
  });
});

describe('the policy comes from base', () => {
  const POLICY_CHANGED = `${CONFIG} policy-changed`;

  test('a change that exempts itself is blocked, and still judged', () => {
    const config = JSON.stringify({ preset: 'robota', ignore: ['agents'], policyChange: 'review' });
    expect(judged({ [AGENT]: md('tools: A') }, { [AGENT]: md(), [CONFIG]: config })).toMatchObject(
      block(`${AGENT} authority-widened tools`, POLICY_CHANGED),
    );
  });

  test.each([
    ['removed', null],
    ['broken', '{'],
    ['turned into a link', link('other.json')],
  ])('a config that is %s blocks', (_, config) => {
    expect(judged({}, { [CONFIG]: config })).toMatchObject(block(POLICY_CHANGED));
  });

  test('so does a new one, where --preset stands in', () => {
    const repo = repository({}, null);
    repo.commit({ [CONFIG]: '{}', [AGENT]: md() });
    expect(repo.gate('--preset', 'robota')).toMatchObject(block(`${AGENT} definition-added`, POLICY_CHANGED));
  });

  test('base may soften that to a review', () => {
    const config = { preset: 'robota', policyChange: 'review' };
    expect(judged({}, { [CONFIG]: '{}' }, config)).toMatchObject(review(POLICY_CHANGED));
  });

  test("base's ignore and rules hold", () => {
    const config = { preset: 'robota', ignore: ['test'], rules: { 'misspelled-field': 'error' } };
    expect(judged({}, { 'test/agents/b.md': BROKEN, [AGENT]: md('Tools: A') }, config)).toMatchObject(
      block(`${AGENT} misspelled-field tools`),
    );
  });

  test("base's newest config decides, and base's own changes are not head's", () => {
    const repo = repository({ [AGENT]: md() });
    repo.commit({ 'team/b.md': md() });
    const files = [{ glob: 'team/*.md', profile: 'agent' }];
    repo.commitToBase({ [CONFIG]: JSON.stringify({ preset: 'robota', files }), [AGENT]: md('tools: A') });
    expect(repo.gate()).toMatchObject(review('team/b.md definition-added'));
  });
});
