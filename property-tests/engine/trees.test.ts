import { execFileSync } from 'node:child_process';
import { realpathSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkAll, toReport } from '../../src/engine/check.js';
import { Policy } from '../../src/engine/policy.js';
import { wholeProject } from '../../src/engine/project.js';
import { checkFiles, listAuthority } from '../../src/index.js';
import { loadBundleSync } from '../../src/node/index.js';
import { openProject } from '../../src/node/project.js';
import { listAll } from '../../src/report/list/index.js';
import { commitOpener, readCommits } from '../../src/trees/git/commits.js';
import { BROKEN, link, md, tree, writeTree } from '../../test/support/tree.js';
import { check } from '../settings.js';

const oneOf = fc.constantFrom;
const joined = (...parts) => fc.tuple(...parts).map((names) => names.filter(Boolean).join('/'));

const anchor = oneOf(
  'p',
  'p',
  'p',
  '',
  '.claude',
  'x/.claude',
  'p/.claude',
  '.github',
  '.opencode',
  '.gemini',
  '.cursor',
);
const root = oneOf('agents', 'commands', 'skills', 'team', '');
const path = joined(
  anchor,
  root,
  oneOf('', '', 's', 'commands', 's/deep'),
  oneOf('a.md', 'b.MD', 'SKILL.md', 'skill.md', 'README.md', 'c.agent.md', 'd.txt'),
);

const declared = oneOf('.', './team', './team/s', './team/a.md', './team/d.txt', './agents/a.md', './linked');
const paths = fc.oneof(declared, fc.array(declared, { maxLength: 2 }));
const components = fc.record(
  {
    skills: paths,
    agents: paths,
    commands: fc.oneof(
      paths,
      declared.map((source) => ({ named: { source } })),
    ),
  },
  { requiredKeys: [] },
);
const entry = fc
  .tuple(components, oneOf('./p', './'), fc.boolean())
  .map(([named, source, strict]) => ({ name: 'p', ...named, source, strict }));
const linkAt = fc.tuple(
  oneOf('p/linked', 'p/agents/more', '.claude/skills/more', 'p/commands/e.md'),
  oneOf('p/team', 'p/team/a.md', 'p', 'nowhere'),
);

const header = oneOf(
  ['tools: Read'],
  ['disallowedTools: Bash'],
  ['allowed-tools: Bash(ls *)', 'context: fork', 'agent: n1'],
  ['tool: Read'],
  undefined,
);
const HOOKS = '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sh ./guard.sh"}]}]}}';
const json = fc.tuple(
  oneOf(
    '.claude/settings.json',
    'p/hooks/hooks.json',
    'p/.mcp.json',
    '.cursor/mcp.json',
    'p/.codex-plugin/plugin.json',
  ),
  oneOf(HOOKS, '{"mcpServers": {"a": {"command": "a"}}}', '{"name": "p"}', '{'),
);

const files = fc
  .tuple(
    fc.array(fc.tuple(path, header), { minLength: 12, maxLength: 40 }),
    fc.array(json, { maxLength: 3 }),
    components,
    fc.array(entry, { maxLength: 2 }),
  )
  .map(([definitions, others, plugin, plugins]) => ({
    ...Object.fromEntries(
      definitions.map(([file, lines], index) => [
        file,
        lines ? md(`name: n${index}`, 'description: d', ...lines) : BROKEN,
      ]),
    ),
    ...Object.fromEntries(others),
    'p/.claude-plugin/plugin.json': JSON.stringify({ name: 'p', ...plugin }),
    '.claude-plugin/marketplace.json': JSON.stringify({ name: 'm', owner: { name: 'o' }, plugins }),
  }));
const links = fc
  .array(linkAt, { maxLength: 2 })
  .map((all) =>
    Object.fromEntries(all.map(([at, target]) => [at, link(relative(join(at, '..'), target) || '.')])),
  );

/** Each tree has its own words for why a symlink leads nowhere. */
function resultsOf(project) {
  const report = toReport(checkAll(project));
  const findings = report.findings.map((finding) =>
    finding.code === 'unreadable' ? { source: finding.source, code: finding.code } : finding,
  );
  return { report: { ...report, findings }, list: listAll(project) };
}

function committed(cwd, preset) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8' }).trim();
  git('add', '--all', '--force');
  const [top] = readCommits([git('commit-tree', '--no-gpg-sign', '-m', 'A tree', git('write-tree'))]);
  return wholeProject(commitOpener([top])(top), new Policy({ preset }, '/'));
}

test('memory, the disk and a commit give the same check and list, and a bundle loads no other files', () => {
  const base = tree();
  execFileSync('git', ['init', '--quiet', '--bare', join(base, 'git')]);
  const cwd = join(base, 'work');
  vi.stubEnv('GIT_DIR', join(base, 'git')).stubEnv('GIT_WORK_TREE', cwd);
  onTestFinished(vi.unstubAllEnvs);
  const seen = { inMemory: 0, findings: 0, capabilities: 0, loaded: 0 };

  check(
    fc.property(
      files,
      links,
      oneOf('auto', 'claude', 'robota', 'claude,copilot'),
      (plain, linked, preset) => {
        rmSync(cwd, { recursive: true, force: true });
        writeTree(cwd, { ...plain, ...linked });
        const project = openProject({ cwd, paths: ['.'], preset });
        const { report, list } = resultsOf(project);
        expect(resultsOf(committed(cwd, preset))).toEqual({ report, list });
        seen.findings += report.findings.length;
        seen.capabilities += list.capabilities.length;

        // Files in memory have no symlinks.
        if (Object.keys(linked).length === 0) {
          expect([checkFiles(plain, { preset }), listAuthority(plain, { preset })]).toEqual([report, list]);
          seen.inMemory++;
        }

        const bundle = loadBundleSync({ path: join(cwd, 'p'), onRefusal: () => {} });
        const catalogs = bundle.ok ? { 'skill command': bundle.skills, agent: bundle.agents } : {};
        for (const [kinds, { definitions }] of Object.entries(catalogs)) {
          for (const { path: loaded } of definitions) {
            const roles = project.files.flatMap((file) =>
              file.real === realpathSync(loaded) ? file.roles : [],
            );
            expect(
              roles.some(({ kind }) => kinds.includes(kind)),
              loaded,
            ).toBe(true);
            seen.loaded++;
          }
        }
      },
    ),
    { numRuns: 25 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(5);
}, 120_000);
