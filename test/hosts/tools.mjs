import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { decodeFrontmatter } from '../../dist/index.js';
import { asMeant, fileText } from './files.mjs';
import { ask } from './product.mjs';
import { NotRun } from './sandbox.mjs';

const LOSSES = ['host-misreads', 'denies-nothing'];

/**
 * Writes the cases into `project`, and holds what `check` says of them against `readAll`, which gives the host's
 * reading of each name. Each claim comes back with the cases that it covers.
 */
export function judgeTools({ subject, sampling, project, readAll }) {
  const cases = [...subject.written, ...fc.sample(subject.generated, sampling)];
  const files = writeCases(subject, project, [{ header: '' }, ...cases]);
  const [unrestricted] = files;

  function answer(command, ...flags) {
    const json = ask(project, command, subject.preset, ...flags);
    if (json.failure) throw new NotRun(json.failure);
    return json;
  }

  const report = answer('check');
  if (report.files !== files.length) throw new NotRun(`check saw ${report.files} of ${files.length} files.`);
  const codesOf = ({ path }) =>
    report.findings.filter(({ source }) => source === path).map(({ code }) => code);
  const clean = files.filter((file) => codesOf(file).length === 0);
  const lossy = files.filter((file) => codesOf(file).some((code) => LOSSES.includes(code)));

  const list = (...args) => {
    const { definitions } = answer('list', ...args);
    return files.filter((file) => definitions.some(({ path }) => path === file.path));
  };
  const listed = list();
  const kept = Object.fromEntries(subject.trialTools.map((tool) => [tool, list('--tool', tool)]));

  const needed = new Set(
    [unrestricted, ...clean, ...lossy, ...listed].flatMap(({ name, twin }) => [name, twin.name]),
  );
  const readings = readAll(Object.fromEntries([...needed].map((name) => [name, {}])));
  if (!readings[unrestricted.name]) throw new NotRun('The host does not load the plainest file.');
  const against = (whose, reading, { name }) =>
    isDeepStrictEqual(readings[name], reading)
      ? undefined
      : `Against ${whose}, ${difference(readings[name], reading)}.`;
  const lossOf = (file) => against('what was meant', readings[file.twin.name], file);

  function faultOfClean(file) {
    const { ok, metadata } = decoded(subject, file);
    if (!ok) return 'decode refuses it.';
    return (
      against('our metadata', subject.expected(metadata, readings[unrestricted.name]), file) ?? lossOf(file)
    );
  }
  const faultOfLossy = (file) =>
    lossOf(file) ? undefined : `The host reads it as meant, despite ${codesOf(file).join(', ')}.`;

  function faultOfListed(file) {
    const { usable = offered } = subject;
    const has = usable(readings[file.name], decoded(subject, file).metadata);
    const ours = subject.trialTools.filter((tool) => kept[tool].includes(file));
    const theirs = subject.trialTools.filter((tool) => has.includes(tool));
    return isDeepStrictEqual(theirs, ours) ? undefined : `Against list, ${difference(theirs, ours)}.`;
  }

  return [
    claim('with no finding, the host has the tools that we say', clean, faultOfClean),
    claim('where we report a loss, the host loses something', lossy, faultOfLossy),
    claim('list --tool keeps just the files to which the host gives the tool', listed, faultOfListed),
  ];
}

const decoded = ({ profile }, { path, text }) => decodeFrontmatter({ source: path, content: text, profile });

const offered = (reading) => reading ?? [];

const claim = (words, files, faultOf) => ({
  words,
  cases: files.map((file) => {
    const fault = faultOf(file);
    return { text: file.text, account: fault ?? 'It holds.', fails: fault !== undefined };
  }),
});

function difference(reading, expected) {
  if (reading === null) return 'the host does not load it';
  if (!Array.isArray(reading) || expected === null)
    return `the host has ${JSON.stringify(reading)}, not ${JSON.stringify(expected)}`;
  const onlyIn = (tools, others) => tools.filter((tool) => !others.includes(tool)).join(' ') || 'nothing';
  return `the host adds ${onlyIn(reading, expected)} and lacks ${onlyIn(expected, reading)}`;
}

/** Writes each case and its plain twin, each under a name of its own. Equal cases share a file. */
function writeCases(subject, project, cases) {
  const files = new Map();
  function write(one) {
    const key = fileText('', one);
    if (files.has(key)) return files.get(key);
    const name = `case-${files.size}`;
    const file = { name, path: subject.path(name), text: fileText(name, one) };
    mkdirSync(dirname(join(project, file.path)), { recursive: true });
    writeFileSync(join(project, file.path), file.text);
    files.set(key, file);
    file.twin = write(asMeant(one));
    return file;
  }
  for (const one of cases) write(one);
  return [...files.values()];
}
