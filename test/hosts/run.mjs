// Holds the hosts' tables against the hosts themselves. It needs Linux on x64, `unshare` and `ip`.
//
//   npm run test:hosts -- [--seed N] [--generated N] [profile…]
//
// For each profile it writes the cases of `profiles/` into a project, runs the built `check` and `list` on them, has
// the program of the same name in `readers/` ask the real host, offline, and compares the answers in `claims.mjs`:
//   1. Where `check` finds nothing, the host has the tools that our metadata says, and that the author meant.
//   2. Where it reports `host-misreads` or `denies-nothing`, the host reads the file otherwise than its plain twin.
//   3. Of the files with no error, `list --tool` keeps just those to which the host gives that tool.
// `files.mjs` says what a case is. The hosts are installed in a temporary folder, or kept in the one that
// HOSTS_INSTALL_DIR names. The exit code is 1 if a claim fails, and otherwise 2 if a profile was not run.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { judge } from './claims.mjs';
import { claudeAgent } from './profiles/claude-agent.mjs';
import { claudeSkill } from './profiles/claude-skill.mjs';
import { geminiAgent } from './profiles/gemini-agent.mjs';
import { opencodeAgent } from './profiles/opencode-agent.mjs';
import { install, NotRun, readOffline } from './sandbox.mjs';

const SUBJECTS = [geminiAgent, opencodeAgent, claudeAgent, claudeSkill];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: `${Date.now() % 1e6}` },
    generated: { type: 'string', default: '60' },
  },
});
const sampling = { seed: Number(values.seed), numRuns: Number(values.generated) };
const chosen = SUBJECTS.filter(({ profile }) => positionals.length === 0 || positionals.includes(profile));
if (
  chosen.length < positionals.length ||
  ![values.seed, values.generated].every((text) => /^\d+$/.test(text))
) {
  console.error(`Usage: [--seed N] [--generated N] [${SUBJECTS.map(({ profile }) => profile).join('|')}…]`);
  process.exit(2);
}

console.log(`Seed ${sampling.seed}.`);
const folder = mkdtempSync(join(tmpdir(), 'hosts-'));
try {
  for (const subject of chosen) test(subject);
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

function test(subject) {
  const { profile, preset, written, generated } = subject;
  const label = `${profile}, ${subject.package} ${subject.version}`;
  const project = join(folder, profile);
  const readAll = (names) => {
    const installed = install(resolve(process.env.HOSTS_INSTALL_DIR || folder, preset), subject);
    return readOffline({ reader: `${profile}.mjs`, installed, project, names });
  };
  try {
    const cases = [...written, ...fc.sample(generated, sampling)];
    for (const claim of judge({ subject, cases, project, readAll })) report(label, claim);
  } catch (error) {
    if (!(error instanceof NotRun)) throw error;
    console.log(`not run  ${label}: ${error.message}`);
    process.exitCode ??= 2;
  }
}

function report(label, { words, files, failures }) {
  const verdict = failures.length > 0 ? 'FAILED ' : files > 0 ? 'passed ' : 'no file';
  console.log(`${verdict}  ${label}: ${words} (${files - failures.length} of ${files})`);
  for (const { text, fault } of failures) console.log(`  ${visible(text)}\n    ${fault}`);
  if (failures.length > 0) process.exitCode = 1;
}

function visible(value) {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
