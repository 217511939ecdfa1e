// A topic is a table of trials for one host. A trial has these keys, and takes those it lacks from its topic:
//   label            What is special about it.
//   files            Its files by path, as text or as JSON. NAME stands for a name that no other trial has.
//                    `{ symlink: TARGET }` is a link, and `{ notExecutable: TEXT }` a script without that permission.
//   meant            What its author wants the host to do, in the terms of the topic's reader.
//   interpret        Puts the reader's answer into those terms, if it is not in them already.
//   apart            It needs a project of its own. Other trials share one, which is quicker.
//   folderName       What to call that project's folder.
//   notExecutable    The path of a script that is saved without that permission.
//   warningSuffices  The loss is not certain, or not the author's to fix, so any finding counts as a report of it.
//   mayRefuse        We may refuse such a header even where the host loads the file, so an error proves no loss.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ask } from './product.mjs';
import { NotRun } from './sandbox.mjs';

/** Writes the topic's trials into `project`, and holds what `check` says of each against what the host does with it. */
export function judgeTrials({ subject: { trials: table, ...topic }, project, readAll }) {
  const trials = table.map((trial, index) => write(project, { ...topic, ...trial }, index));
  // Our answers come first, because a host may leave files of its own in the project.
  const folders = new Set(trials.map(({ folder }) => folder));
  const reports = new Map([...folders].map((folder) => [folder, ask(folder, 'check', topic.preset)]));
  const readings = readAll(Object.fromEntries(trials.map((trial) => [trial.name, trial])));
  const results = trials.map((trial) => resultOf(trial, reports.get(trial.folder), readings[trial.name]));

  if (results[0].isLost) throw new NotRun(`The plainest trial fails. ${results[0].account}`);
  if (!results.some(({ isLost }) => isLost)) throw new NotRun('The reader sees no loss in any trial.');

  const claim = (words, covered, isFalse) => ({
    words,
    cases: covered.map((result) => ({ text: result.label, account: result.account, fails: isFalse(result) })),
  });
  const isReported = ({ findings, hasError, warningSuffices }) =>
    hasError || (warningSuffices && findings.length > 0);
  return [
    claim(
      `where we report nothing, ${topic.promise}`,
      results.filter((result) => !isReported(result)),
      ({ isLost, failure }) => isLost || failure !== undefined,
    ),
    claim(
      'where we report an error, the loss is real',
      results.filter(({ hasError, mayRefuse }) => hasError && !mayRefuse),
      ({ isLost }) => !isLost,
    ),
    claim(
      'where we say what the host does with a file, it does that',
      results.filter(({ predictions }) => predictions.length > 0),
      ({ predictions, fate }) => predictions.some((prediction) => prediction !== fate),
    ),
  ].filter(({ cases }, index) => index === 0 || cases.length > 0);
}

const [DROPPED, KEYS_LOST, AS_MEANT] = [
  'the file is dropped',
  'the file loads without its keys',
  'it loads as meant',
];

/** What the findings' sentences, such as "In Codex and Gemini CLI, the file is dropped", say of one host. */
function predictionsFor(title, findings) {
  const sentence = new RegExp(`In [^.]*${title}[^.]*, (${DROPPED}|${KEYS_LOST}|${AS_MEANT})`);
  return findings.flatMap(({ message }) => sentence.exec(message)?.[1] ?? []);
}

function resultOf(trial, { findings: all = [], failure }, answer) {
  const reading = trial.interpret?.(answer) ?? answer;
  const findings = all.filter(({ source }) => trial.apart || source.includes(trial.name));
  const lost = isLost(trial.meant, reading);
  const predictions = predictionsFor(trial.title, findings);
  const said =
    [...findings.map(({ severity, code }) => `${severity} ${code}`), ...predictions].join(', ') || 'nothing';
  const outcome = lost ? `not ${JSON.stringify(trial.meant)}` : 'as meant';
  return {
    ...trial,
    findings,
    failure,
    isLost: lost,
    predictions,
    fate: reading.loaded === false ? DROPPED : lost ? KEYS_LOST : AS_MEANT,
    hasError: findings.some(({ severity }) => severity === 'error'),
    account: `The host: ${JSON.stringify(reading)}, ${outcome}. We: ${failure ?? said}.`,
  };
}

export const isLost = (meant, reading) =>
  Object.entries(meant).some(([key, value]) => !isDeepStrictEqual(reading[key], value));

export function write(project, trial, index) {
  // The names are equally long, so that none is a part of another.
  const name = `trial-${String(index).padStart(3, '0')}`;
  const folder = trial.apart ? join(project, name, trial.folderName ?? '') : project;
  writeFiles(folder, name, trial);
  return { ...trial, name, folder };
}

export function writeFiles(folder, name, { files, notExecutable }) {
  for (const [path, content] of Object.entries(files)) {
    if (content === undefined) continue;
    const file = join(folder, path.replaceAll('NAME', name));
    mkdirSync(dirname(file), { recursive: true });
    if (content.symlink) {
      symlinkSync(content.symlink.replaceAll('NAME', name), file);
      continue;
    }
    const saved = content.notExecutable ?? content;
    const text = typeof saved === 'string' ? saved : JSON.stringify(saved, null, 2);
    const isExecutable = text.startsWith('#!') && path !== notExecutable && saved === content;
    writeFileSync(file, text.replaceAll('NAME', name), { mode: isExecutable ? 0o755 : 0o644 });
  }
}

/** A skill or an agent with these lines in its header. */
export const definition = (header, body = 'Do the work.\n') => `---\n${header}\n---\n${body}`;

/** One trial for each row, labelled by the row itself. */
export const each = (rows, trialOf) =>
  rows.map((row) => ({ label: typeof row === 'string' ? row : JSON.stringify(row), ...trialOf(row) }));

/** One trial for each row, labelled by its key. */
export const named = (rows, trialOf) =>
  Object.entries(rows).map(([label, row]) => ({ label, ...trialOf(row) }));

/** The same trials with more keys. */
export const given = (keys, trials) => trials.map((trial) => ({ ...trial, ...keys }));
