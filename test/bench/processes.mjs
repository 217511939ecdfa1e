import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeSkills } from './corpus.mjs';
import { median, race, ratio } from './measure.mjs';

const file = (path) => fileURLToPath(new URL(path, import.meta.url));
const CLI = file('../../dist/cli/main.cjs');
const CHECK = [CLI, 'check', '--preset', 'claude'];

// A variable such as NODE_EXTRA_CA_CERTS slows every start, which would flatter the ratios.
const env = { PATH: process.env.PATH };

/** A crash must not pass for speed, so the output has to show that the work was done. */
function run(cwd, [command, ...args], expected = /^/) {
  const { stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (stderr !== '' || !expected.test(stdout))
    throw new Error(`${command} ${args.join(' ')} failed\n${stderr}`);
  return stdout;
}

const node = (cwd, args, expected) => () => run(cwd, [process.execPath, ...args], expected);
const loop = (cwd, program, count, ...args) =>
  node(cwd, [file(`programs/${program}.mjs`), ...args], new RegExp(`^${count}\n`));
const check = (cwd, count) => node(cwd, CHECK, new RegExp(`Checked ${count} files`));

export function* coldStart(corpus, scratch) {
  const cwd = writeSkills(join(scratch, '100'), corpus, 100);
  const { root, light, theirs, start } = race(
    {
      root: loop(cwd, 'decode', 100, 'frontmatter-decoder'),
      light: loop(cwd, 'decode', 100, 'frontmatter-decoder/decode'),
      theirs: loop(cwd, 'gray-matter', 100),
      start: node(cwd, [file('programs/empty.mjs')]),
    },
    { rounds: 31 },
  );
  yield ratio("import and decode 100 files, less Node's start", 'gray-matter', root - start, theirs - start);
  yield ratio('the same, from frontmatter-decoder/decode', 'gray-matter', light - start, theirs - start);
}

export function* scale(corpus, scratch) {
  const [some, many] = [1000, 10_000].map((count) =>
    writeSkills(join(scratch, String(count)), corpus, count),
  );

  const { ours, theirs } = race(
    { ours: check(some, 1000), theirs: loop(some, 'gray-matter', 1000) },
    { rounds: 21 },
  );
  yield ratio('check, 1,000 files', 'a gray-matter loop', ours, theirs);

  for (const [name, args, output] of [
    ['check', CHECK, (count) => new RegExp(`Checked ${count} files`)],
    ['list', [CLI, 'list', '--preset', 'claude'], () => /Found .*\d+ skills/],
    ['checkFiles', [file('programs/check-files.mjs')], (count) => new RegExp(`^${count}\n`)],
  ]) {
    const contestants = { large: node(many, args, output(10_000)), small: node(some, args, output(1000)) };
    const { large, small } = race(contestants, { rounds: 5 });
    yield ratio(`${name}, 10,000 files`, '1,000 files', large, small);
    yield peakMemory(`${name}, 10,000 files`, many, args, output(10_000));
  }

  const limited = [
    'sh',
    '-c',
    'ulimit -n 256 && exec "$0" "$1"',
    process.execPath,
    file('programs/load.mjs'),
  ];
  const load = (cwd, count) => JSON.parse(run(cwd, limited, new RegExp(`"files":${count},`)));
  const loads = Array.from({ length: 5 }, () => [load(many, 10_000), load(some, 1000)]);
  const work = 'loadSkills, 10,000 files, ulimit -n 256';
  yield ratio(work, '1,000 files', ...[0, 1].map((size) => median(loads.map((pair) => pair[size].ms))));
  const stall = Math.max(...loads.map(([{ stallMs }]) => stallMs));
  yield [work, '', `${Math.round(stall)} ms`, 'longest hold of the event loop in 5 runs'];
  yield peakMemory(work, many, [file('programs/load.mjs')], /"files":10000,/);
}

function peakMemory(work, cwd, args, expected) {
  // A child starts with its parent's peak, so a small shell stands between them.
  const probed = [process.execPath, '--import', file('programs/peak-memory.mjs'), ...args];
  const output = run(cwd, ['sh', '-c', '"$0" "$@"; true', ...probed], expected);
  return [work, '', `${Math.round(output.match(/\d+$/) / 1024)} MB`, 'peak resident memory'];
}

export function* gate(corpus, scratch) {
  const cwd = writeSkills(join(scratch, 'gate'), corpus, 1000);
  const git = (...args) =>
    run(cwd, ['git', '-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args]);
  const commit = () => {
    git('-c', 'core.safecrlf=false', 'add', '.');
    git('commit', '--quiet', '--no-gpg-sign', '--message', 'Skills');
  };
  git('init', '--quiet', '--initial-branch', 'main');
  commit();
  writeSkills(cwd, corpus, 1000, (content) => `${content.replace(/^---\r?\n/, '$&shell: bash\n')}More.\n`);
  commit();

  const { ours, theirs } = race(
    {
      ours: node(cwd, [CLI, 'gate', '--preset', 'claude', '--base', 'HEAD~'], /Verdict: (review|block)/),
      theirs: check(cwd, 1000),
    },
    { rounds: 11 },
  );
  yield ratio('gate, 1,000 changed definitions', 'check on them', ours, theirs);
}
