// A new host is one folder and one line. This adds that line to a fresh copy of the source, and uses the public API.
import { afterAll, describe, expect, test, vi } from 'vitest';

vi.resetModules();
const { HOSTS } = await import('../../../src/hosts/list.js');
HOSTS.push((await import('./layout.js')).toy);
const api = await import('../../../src/index.js');

// The test files of one worker share their modules, and the next one must not meet the toy.
afterAll(() => vi.resetModules());

const json = JSON.stringify;
const skill = (line = '') => `---\nname: spin\ndescription: Spins the top\n${line}\n---\nSpin.\n`;
const hook = (command) => json({ hooks: { Start: [{ hooks: [{ type: 'command', command }] }] } });
const SETTINGS = '.toy/settings.json';
const PLUGIN = { 'p/toy-box.json': json({ name: 'p', skills: './more' }) };
const SKILLS = ['.toy/skills/spin/SKILL.md', 'p/tricks/spin/SKILL.md', 'p/more/spin/SKILL.md'];

const found = (files, preset) =>
  api.checkFiles(files, { preset }).findings.map(({ source, code, hosts }) => `${source} ${code} ${hosts}`);
const verdict = (before, change) => api.compareFiles(before, { ...before, ...change }).verdict;

describe('check', () => {
  test.each(SKILLS)('reads %s', (path) => {
    for (const preset of ['auto', 'toy'])
      expect(found({ ...PLUGIN, [path]: skill('allow: 1') }, preset)).toEqual([`${path} invalid-type toy`]);
  });

  test('reads the settings and the manifest', () => {
    const { findings } = api.checkFiles({ [SETTINGS]: json({ hooks: 1 }), 'p/toy-box.json': '{' });
    expect(findings).toMatchObject(
      [SETTINGS, 'p/toy-box.json'].map((source) => ({ source, hosts: ['toy'] })),
    );
  });

  test('reads the shared folder for the toy where it is in use', () => {
    const path = '.agents/skills/spin/SKILL.md';
    expect(found({ [path]: skill('allow: 1'), [SETTINGS]: '{}' })).toEqual([`${path} invalid-type toy`]);
  });

  test('names the files that it does not read', () => {
    const { notChecked } = api.checkFiles({ '.toy/more.json': '{"a": 1}', '.toyignore': '.env\n' });
    expect(notChecked.map(({ path }) => path)).toEqual(['.toy/more.json', '.toyignore']);
  });
});

test('list has the skills and the hook', () => {
  const skills = Object.fromEntries(SKILLS.map((path) => [path, skill('allow: [Spin]')]));
  const { definitions, capabilities } = api.listAuthority({
    ...PLUGIN,
    ...skills,
    [SETTINGS]: hook('wind-up'),
  });
  expect(definitions.map(({ path, hosts }) => `${path} ${hosts}`).sort()).toEqual(
    SKILLS.map((path) => `${path} toy`).sort(),
  );
  expect(capabilities).toContainEqual(
    expect.objectContaining({ path: SETTINGS, kind: 'hook', command: 'wind-up' }),
  );
});

describe('the gate', () => {
  test.each([...SKILLS, '.agents/skills/spin/SKILL.md'])('stops a new grant in %s', (path) => {
    const { findings } = api.compareFiles(
      { ...PLUGIN, [path]: skill() },
      { ...PLUGIN, [path]: skill('allow: [Spin]') },
    );
    expect(findings).toContainEqual(
      expect.objectContaining({ code: 'authority-widened', source: path, field: 'allow' }),
    );
  });

  test.each([
    ['a new hook', { [SETTINGS]: '{}' }, { [SETTINGS]: hook('wind-up') }],
    ["a hook's script", { [SETTINGS]: hook('sh bin/a.sh'), 'bin/a.sh': '1' }, { 'bin/a.sh': '2' }],
    ["a hook in a plugin's manifest", PLUGIN, { 'p/toy-box.json': hook('wind-up') }],
    ['a file in its folder that we do not read', {}, { '.toy/more.json': '{"a": 1}' }],
    ['a dot file that is named after it', {}, { '.toyignore': '.env\n' }],
    ["its key in the editor's settings", {}, { '.vscode/settings.json': json({ 'toy.trusted': true }) }],
    ['its action in a workflow', {}, { '.github/workflows/a.yml': 'steps:\n  - uses: toys/run-toy@v1\n' }],
  ])('stops %s', (_, before, change) => {
    expect(verdict(before, change)).toBe('review');
  });

  test('passes what the toy only displays', () => {
    expect(verdict({ [SETTINGS]: json({ theme: 'red' }) }, { [SETTINGS]: json({ theme: 'blue' }) })).toBe(
      'pass',
    );
  });
});
