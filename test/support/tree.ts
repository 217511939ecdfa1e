import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const link = (target) => ({ link: target });

/** A file with these header lines. The first of them is line 2. */
export const md = (...lines) => `---\n${lines.map((line) => `${line}\n`).join('')}---\nBody\n`;

export const BROKEN = md('tools: [Read');

export const filled = (content, ...paths) => Object.fromEntries(paths.map((path) => [path, content]));

/** Each path gets text, bytes or a `link`. `null` removes it. */
export function writeTree(root, files) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(root, path);
    rmSync(file, { recursive: true, force: true });
    if (content === null) continue;
    mkdirSync(dirname(file), { recursive: true });
    if (typeof content === 'object' && 'link' in content) symlinkSync(content.link, file);
    else writeFileSync(file, content);
  }
}

/** A real folder that lasts as long as the test. */
export function tree(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'frontmatter-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  writeTree(root, files);
  return root;
}

export function makeFifo(path) {
  execFileSync('mkfifo', [path]);
}

/** Root may read and write anything, so a test of permissions gives that up for a while. */
export function dropPrivileges(root) {
  if (process.geteuid() !== 0) return;
  chmodSync(root, 0o755);
  process.seteuid(65_534);
  onTestFinished(() => process.seteuid(0));
}
