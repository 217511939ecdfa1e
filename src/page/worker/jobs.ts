// All that the page asks of the engine. It uses the public functions alone.
import { structuredPatch } from 'diff';
import { checkFiles, compareFiles, hosts, listAuthority, maskedLines, profiles } from '../../index.js';
import type { Upload } from '../upload.js';
import { tryHeader } from './header.js';
import type { OnProgress } from './protocol.js';
import { type Unpacked, unpack } from './unpack.js';

/** The lines that are shown above and below a place in a file. */
const CONTEXT_LINES = 150;
const MAX_DIFF_LINES = 400;

/** The files of the last `inspect` or `compare`, so that their lines can be shown later. */
const held: { before?: Unpacked; after?: Unpacked; preset?: string } = {};

function linesOf(side: Unpacked | undefined, path: string): string[] {
  return side ? maskedLines(side.files, path, { preset: held.preset }) : [];
}

function optionsFor(preset: string, step: string, onProgress: OnProgress) {
  return { preset, onProgress: (done: number, total: number) => onProgress({ step, done, total }) };
}

function nothingToCheck(names: string): Error {
  return new Error(
    `There is nothing to check in ${names}: no skill, command, agent, plugin or settings file lies where a host looks. Choose the top folder of the project, or name its host under "Read as".`,
  );
}

export const jobs = {
  vocabulary: (_: null) => ({ hosts, profiles: Object.keys(profiles).sort() }),

  tryHeader,

  async inspect({ upload, preset }: { upload: Upload; preset: string }, onProgress: OnProgress) {
    held.preset = preset;
    held.after = await unpack(upload, onProgress);
    const { files, links } = held.after;
    const report = checkFiles(files, optionsFor(preset, 'Checking', onProgress));
    if (report.files + report.notChecked.length + report.findings.length === 0)
      throw nothingToCheck(upload.name);
    return { report, list: listAuthority(files, optionsFor(preset, 'Listing', onProgress)), links };
  },

  async compare(input: { before: Upload; after: Upload; preset: string }, onProgress: OnProgress) {
    held.preset = input.preset;
    held.before = await unpack(input.before, onProgress);
    held.after = await unpack(input.after, onProgress);
    const options = optionsFor(input.preset, 'Comparing', onProgress);
    const comparison = compareFiles(held.before.files, held.after.files, options);
    // Two folders that no host loads would always pass, which would tell the visitor nothing.
    const isEmpty = ({ files }: Unpacked): boolean => {
      const report = checkFiles(files, options);
      return report.files + report.notChecked.length === 0;
    };
    if (comparison.verdict === 'pass' && isEmpty(held.after) && isEmpty(held.before))
      throw nothingToCheck(`${input.before.name} or ${input.after.name}`);
    return { comparison, links: [...new Set([...held.before.links, ...held.after.links])] };
  },

  lines({ path, line = 1 }: { path: string; line?: number | undefined }) {
    const all = linesOf(held.after, path);
    const first = Math.max(1, line - CONTEXT_LINES);
    return { first, lines: all.slice(first - 1, line + CONTEXT_LINES), total: all.length };
  },

  /** The lines of a unified diff, or `undefined` if there are too many. */
  diff(path: string) {
    const textOf = (side: Unpacked | undefined): string =>
      linesOf(side, path)
        .map((line) => `${line}\n`)
        .join('');
    const options = { context: 2, maxEditLength: MAX_DIFF_LINES };
    return structuredPatch('', '', textOf(held.before), textOf(held.after), '', '', options)?.hunks;
  },
};
