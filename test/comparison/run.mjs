// Counts the mistakes that `check` reports, and those that Claude Code's own validators report: `claude doctor`, and
// `claude plugin validate` on each plugin and on `.claude`. It needs what `test:hosts` needs.
//
//   npm run compare -- [--verbose]
//
// The cases are ours, so this shows what `check` adds, and not what it lacks. A tool reports a mistake if it says
// anything about the bad file that it does not say about the sound one.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { tsImport } from 'tsx/esm/api';
import { examplesOf } from '../hosts/examples.mjs';
import { CLAUDE } from '../hosts/hosts.mjs';
import { KINDS, variantsIn } from '../hosts/odd-values.mjs';
import { ask } from '../hosts/product.mjs';
import { installed, readOffline } from '../hosts/sandbox.mjs';
import { write } from '../hosts/trials.mjs';

/** The validators start once for each file, so the odd values are sampled. */
const SAMPLE = { seed: 1, numRuns: 100 };

const { claude } = await tsImport('../../src/hosts/claude/layout.ts', import.meta.url);
const scratch = mkdtempSync(join(tmpdir(), 'comparison-'));
const askHost = (reader, questions, project = mkdtempSync(join(scratch, 'project-'))) =>
  readOffline({ reader, installed: installed(CLAUDE), project, questions });

/** The first bad example of each fact that was run, and that has one of these effects. */
function casesOfFacts(...effects) {
  return claude.facts
    .filter(({ seen, effect }) => seen.how === 'run' && effects.includes(effect))
    .map((fact) => {
      const [good, bad] = examplesOf(fact).map(({ files, trial }) => ({ ...trial, files }));
      return { label: fact.id, good, bad };
    });
}

function casesOfDroppedFiles(kind) {
  const { plain, files } = KINDS[kind];
  const variants = variantsIn(kind, plain);
  const question = { sdkModules: installed(CLAUDE.sdk), files: variants.map(({ value }) => value) };
  const isLoaded = askHost('claude-odd-values', { [kind]: question })[kind];
  const dropped = variants.filter((_, index) => !isLoaded[index]);
  const size = { minLength: SAMPLE.numRuns, maxLength: SAMPLE.numRuns };
  const [sample] = fc.sample(fc.subarray(dropped, size), { ...SAMPLE, numRuns: 1 });
  const good = { files: files(plain) };
  return sample.map(({ path, value }) => ({ label: kind + path, good, bad: { files: files(value) } }));
}

function count(title, cases) {
  const project = mkdtempSync(join(scratch, 'project-'));
  const examples = [...new Set(cases.flatMap(({ good, bad }) => [good, bad]))];
  const trials = examples.map((example, index) => write(project, { ...example, apart: true }, index));
  const ours = trials.map(
    ({ folder }) => ask(folder, 'check', 'claude').findings?.map(({ message }) => message) ?? [],
  );
  const outputs = askHost(
    'claude-validators',
    Object.fromEntries(trials.map((trial) => [trial.name, trial])),
    project,
  );
  const theirs = trials.map(({ name }) => outputs[name].match(/^\s*[-❯] .*/gm) ?? []);

  const reported = (said) =>
    cases.filter(({ good, bad }) =>
      said[examples.indexOf(bad)].some((line) => !said[examples.indexOf(good)].includes(line)),
    );
  console.log(`| ${title} | ${cases.length} | ${reported(ours).length} | ${reported(theirs).length} |`);
  if (process.argv.includes('--verbose'))
    console.log(
      reported(theirs)
        .map(({ label }) => label)
        .join(' '),
    );
}

try {
  console.log(
    `| Mistakes | Cases | check | The validators of Claude Code ${CLAUDE.version} |\n| --- | --- | --- | --- |`,
  );
  count('Facts: a restriction is or may be lost', casesOfFacts('loses-restriction', 'may-lose-restriction'));
  count('Facts: a file is or may be dropped', casesOfFacts('loses-file', 'may-lose-file'));
  count('Facts: something has no effect', casesOfFacts('harmless'));
  count('Odd values that drop the settings', casesOfDroppedFiles('settings'));
  count("Odd values that drop a plugin's manifest", casesOfDroppedFiles('manifest'));
  count('Odd values that drop a marketplace', casesOfDroppedFiles('marketplace'));
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
