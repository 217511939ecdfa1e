// What the tests of each host's tables share. None of them starts a host: `run.mjs` does that.
import { expect, test } from 'vitest';
import { succeed } from '../../src/core/diagnostics/fault.js';
import { reportedFaults } from '../../src/engine/faults.js';
import { readContent } from '../../src/engine/read.js';
import { roleOfProfile } from '../../src/hosts/hosts.js';
import { checkFiles, checkFrontmatter, profiles } from '../../src/index.js';

export const NAMED = 'name: a\ndescription: b\n';

export const file = (yaml, body = 'Sort the seeds.\n') => `---\n${yaml}\n---\n${body}`;

export const findingsIn = (profile, content) => checkFrontmatter({ source: 'a.md', content, profile });

export const codesOf = (profile, yaml) => findingsIn(profile, file(yaml)).map(({ code }) => code);

/** Each finding in a project as `severity code hosts`. */
export const verdicts = (files, preset) =>
  checkFiles(files, { preset }).findings.map(({ severity, code, hosts }) => `${severity} ${code} ${hosts}`);

export const messages = (files, preset) =>
  checkFiles(files, { preset }).findings.map(({ message, remedy }) => `${message} ${remedy}`);

const readingOf = (profile, yaml) => readContent(succeed(file(yaml)), [roleOfProfile(profiles[profile])])[0];

/** The header's values as the host ends up with them. */
export function effective(profile, yaml) {
  const reading = readingOf(profile, yaml);
  return reading.role.reader.effective(reading.values, reading);
}

/** The header once the first finding's suggestion is accepted. */
export function suggested(profile, yaml) {
  const [{ start, end, text }] = reportedFaults([readingOf(profile, yaml)], {})[0].suggestion.edits;
  return `${file(yaml).slice(0, start)}${text}${file(yaml).slice(end)}`.split('\n---')[0].slice(4);
}

/** Each row is a header, and then the codes that it gets, with either kind of line end. */
export function testCodes(profile, rows) {
  test.each(rows)(`${profile}: %j`, (yaml, ...codes) => {
    for (const content of [file(yaml), file(yaml).replaceAll('\n', '\r\n')]) {
      const findings = findingsIn(profile, content);
      expect(findings.map(({ code }) => code)).toEqual(codes);
      for (const { message, remedy } of findings)
        for (const words of [message, remedy]) expect(words).toMatch(/^(?!.*( {2}|undefined))\S.*\.$/);
    }
  });
}

/** Each row is a header, the text that its only finding points at, that finding's field, and words that it has. */
export function testPlaces(profile, rows) {
  test.each(rows)(`${profile}: in %j the finding is at %j`, (yaml, place, field, words) => {
    const faults = reportedFaults([readingOf(profile, yaml)], {});
    expect(faults.map(({ at, field }) => [file(yaml).slice(at.start, at.end), field])).toEqual([
      [place, field],
    ]);
    const [{ message, remedy }] = findingsIn(profile, file(yaml));
    expect(`${message} ${remedy}`).toMatch(words);
  });
}
