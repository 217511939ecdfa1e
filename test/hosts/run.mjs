// Holds what we say of files against the hosts themselves. It needs Linux on x64, `unshare`, `ip` and `python3`.
//
//   npm run test:hosts -- [--seed N] [--generated N] [--fact PART-OF-ID] [--latest] [--verbose] [host, profile or topic…]
//
// It writes files into a project, runs the built `check` and `list` on them, and has a program of `readers/` ask the
// real host, offline. For each of `profiles/`, whose cases `files.mjs` describes, `tools.mjs` holds three claims:
//   1. Where `check` finds nothing, the host has the tools that our metadata says, and that the author meant.
//   2. Where it reports `host-misreads` or `denies-nothing`, the host reads the file otherwise than its plain twin.
//   3. Of the files with no error, `list --tool` keeps just those to which the host gives that tool.
// For each of `topics/`, `trials.mjs` holds three more:
//   4. Where `check` reports nothing, the host loads the file and keeps its restrictions.
//   5. Where it reports an error, the host does not.
//   6. Where a finding says that the host drops the file, loses its keys or loads it as meant, the host does that.
// For each row of the hosts' tables of facts that was run, `fact-trials.mjs` holds that
//   7. Its good example works as meant, and its bad ones do not.
// `odd-values.mjs` holds that
//   8. We say that Claude Code drops a file of settings or a manifest just where it does.
// `--latest` tries the newest published hosts, and also names what their packages have that our tables lack.
// The hosts are kept in ~/.cache/frontmatter-decoder-hosts, or in the folder that HOSTS_INSTALL_DIR names.
// `--verbose` also prints the cases that pass. The exit code is 1 if a claim fails, and otherwise 2 if one was not run.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { tsImport } from 'tsx/esm/api';
import { suitesOfFacts } from './fact-trials.mjs';
import * as RUNNABLE from './hosts.mjs';
import { latestOf, tableSuites } from './latest.mjs';
import { oddValues } from './odd-values.mjs';
import { claudeAgent } from './profiles/claude-agent.mjs';
import { claudeSkill } from './profiles/claude-skill.mjs';
import { geminiAgent } from './profiles/gemini-agent.mjs';
import { opencodeAgent } from './profiles/opencode-agent.mjs';
import { installed, NotRun, readOffline } from './sandbox.mjs';
import { judgeTools } from './tools.mjs';
import { brokenHeaders } from './topics/broken-headers.mjs';
import { claudeTopics } from './topics/claude.mjs';
import { copilotAgents } from './topics/copilot-agents.mjs';
import { skills } from './topics/skills.mjs';
import { wrongTypes } from './topics/wrong-types.mjs';
import { judgeTrials } from './trials.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: `${Date.now() % 1e6}` },
    generated: { type: 'string', default: '20' },
    fact: { type: 'string', multiple: true },
    latest: { type: 'boolean' },
    verbose: { type: 'boolean' },
  },
});

const { HOSTS } = await tsImport('../../src/hosts/hosts.ts', import.meta.url);
const isWanted = ({ id }) => values.fact?.some((part) => id.includes(part)) ?? true;
const SUITES = [
  ...HOSTS.flatMap(({ name, facts = [] }) => {
    const host = Object.values(RUNNABLE).find(({ preset }) => preset === name);
    return host ? suitesOfFacts(host, facts.filter(isWanted)) : [];
  }),
  ...[geminiAgent, opencodeAgent, claudeAgent, claudeSkill].map((subject) => ({
    name: subject.profile,
    subject,
    judge: judgeTools,
  })),
  ...[...skills, copilotAgents, ...claudeTopics, ...brokenHeaders, ...wrongTypes].map((subject) => ({
    name: subject.topic,
    subject,
    judge: judgeTrials,
  })),
  oddValues,
  ...(values.latest ? tableSuites : []),
];

const sampling = { seed: Number(values.seed), numRuns: Number(values.generated) };
const namesOf = ({ name, subject }) => [subject.preset, name, ...(subject.facts ? ['facts'] : [])];
const known = [...new Set(SUITES.flatMap(namesOf))].sort();
if (
  !positionals.every((word) => known.includes(word)) ||
  ![values.seed, values.generated].every((text) => /^\d+$/.test(text))
) {
  console.error(
    `Usage: [--seed N] [--generated N] [--fact PART-OF-ID] [--latest] [--verbose] [${known.join('|')}…]`,
  );
  process.exit(2);
}
const isChosen = (suite) =>
  (!values.fact || suite.subject.facts) &&
  (positionals.length === 0 || namesOf(suite).some((name) => positionals.includes(name)));

console.log(`Seed ${sampling.seed}.`);
const folder = mkdtempSync(join(tmpdir(), 'hosts-'));
try {
  for (const suite of SUITES.filter(isChosen)) await test(suite);
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

async function test({ name, subject: described, judge }) {
  const project = join(folder, name);
  try {
    const subject = values.latest ? latestOf(described) : described;
    const readAll = (questions) =>
      readOffline({ reader: subject.reader ?? name, installed: installed(subject), project, questions });
    for (const claim of await judge({ subject, sampling, project, readAll }))
      report(`${name} ${subject.version}`, claim);
  } catch (error) {
    if (!(error instanceof NotRun)) throw error;
    console.log(`not run  ${name}: ${error.message}`);
    process.exitCode ??= 2;
  }
}

function report(label, { words, cases }) {
  const failures = cases.filter(({ fails }) => fails);
  const verdict = failures.length > 0 ? 'FAILED ' : cases.length > 0 ? 'passed ' : 'no file';
  console.log(`${verdict}  ${label}: ${words} (${cases.length - failures.length} of ${cases.length})`);
  for (const { text, account, fails } of values.verbose ? cases : failures)
    console.log(`  ${fails ? '✗' : '✓'} ${visible(text)}\n      ${account}`);
  if (failures.length > 0) process.exitCode = 1;
}

function visible(value) {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
