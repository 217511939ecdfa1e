import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { chromium } from 'playwright-core';

const MAIN = resolve('dist/cli/main.cjs');

/** Starts Chromium, and has the command write the page into a folder that `close` removes. */
export async function start() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error('This needs chromium on the PATH.');
  const browser = await chromium.launch({ executablePath });
  const scratch = mkdtempSync(join(tmpdir(), 'frontmatter-page-'));
  execFileSync(process.execPath, [MAIN, 'playground'], { cwd: scratch });
  const file = join(scratch, 'playground.html');
  return {
    browser,
    file,
    url: pathToFileURL(file).href,
    folder(files) {
      const root = mkdtempSync(join(scratch, 'plugin-'));
      for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        writeFileSync(join(root, path), content);
      }
      return root;
    },
    async close() {
      await browser.close();
      rmSync(scratch, { recursive: true });
    },
  };
}

export function cli(cwd, ...args) {
  const options = { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 };
  return JSON.parse(spawnSync(process.execPath, [MAIN, ...args, '--format=json'], options).stdout);
}

/** Each entry is `[path, text, options]`. */
export async function zipOf(entries) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, dataDescriptor: false });
  for (const [path, text, options] of entries) await writer.add(path, new TextReader(text), options);
  return Buffer.from(await writer.close());
}

/** Gives a picker a folder's path, or a zip's bytes. */
export function pick(view, label, source) {
  const picker = view.getByRole('group', { name: label, exact: true });
  return typeof source === 'string'
    ? picker.locator('[webkitdirectory]').setInputFiles(source)
    : picker
        .locator('[accept]')
        .setInputFiles({ name: 'plugin.zip', mimeType: 'application/zip', buffer: source });
}
