import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startEditor } from '../lsp/client.mjs';
import { writeSkills } from './corpus.mjs';
import { median } from './measure.mjs';

const EDITS = 200;
const OPEN_FILES = 10;

/** From sending an edit to having its findings, in the client. */
export async function* editor(corpus, scratch) {
  const root = join(scratch, 'editor');
  const home = writeSkills(join(root, '.claude'), corpus, 1000);
  const pathOf = (n) => join(home, 'skills', String(n), 'SKILL.md');
  writeFileSync(pathOf(999), '---\ndescription: Sound, whatever the corpus holds\n---\n');
  const client = await startEditor(root);
  for (let n = 1; n < OPEN_FILES; n++) await client.open(pathOf(n), readFileSync(pathOf(n), 'utf8'));

  // This command has the name of a skill that is not open, so that finding shows that all 1,000 are known.
  const edited = join(home, 'commands', '999.md');
  const textOf = (n) => `---\ndescription: Edit ${n}\ncontext: ${n % 2 ? 'fork' : 'for'}\n---\n`;
  const has = (findings, wanted) => findings.some(({ code }) => code === wanted);
  await client.open(edited, textOf(0));

  // The first edits arrive while the server still reads the workspace, and they count too.
  const times = [];
  for (let n = 1, left = EDITS; left > 0; n++) {
    const start = performance.now();
    const findings = await client.edit(edited, textOf(n));
    times.push(performance.now() - start);
    if (has(findings, 'invalid-value') !== (n % 2 === 0) || n > 10_000) throw new Error('Wrong findings');
    if (has(findings, 'duplicate-name')) left--;
  }
  await client.quit();

  const figures = `median of ${times.length} edits; the slowest took ${Math.round(Math.max(...times))} ms`;
  yield ['lsp, findings for an edit, 1,000 definitions', '', `${median(times).toFixed(1)} ms`, figures];
}
