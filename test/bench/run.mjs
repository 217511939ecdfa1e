// npm run bench [folder]: prints a Markdown table. Without a folder of definition files, it generates some.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { generateCorpus, readCorpus } from './corpus.mjs';
import { editor } from './editor.mjs';
import { largeBody, warmDecode } from './in-process.mjs';
import { coldStart, gate, scale } from './processes.mjs';

const [folder] = process.argv.slice(2);
const corpus = folder ? readCorpus(resolve(process.env.INIT_CWD ?? '.', folder)) : generateCorpus();
if (corpus.length === 0) throw new Error(`${folder} holds no skill, command or agent.`);

const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);
console.log(`${corpus.length} files; Node ${process.versions.node}; ${cpus().length} × ${cpus()[0].model}\n`);
printRow(['Work', 'Against', 'Result', 'Figures']);
printRow(['---', '---', '---', '---']);

const scratch = mkdtempSync(join(tmpdir(), 'frontmatter-bench-'));
try {
  for (const benchmark of [warmDecode, largeBody, coldStart, scale, gate, editor]) {
    for await (const row of benchmark(corpus, scratch)) printRow(row);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
