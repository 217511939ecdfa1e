// Writes docs/page.png from the page's own sample. Given a folder, it writes every view there, in both themes and narrow.
import { join } from 'node:path';
import { start } from './support.mjs';

const READY = { try: '.readings', inspect: '.cell', compare: '.changed' };
const [folder] = process.argv.slice(2);
const { browser, url, close } = await start();

async function shoot(view, colorScheme, viewport, options) {
  const page = await browser.newPage({ colorScheme, viewport });
  await page.goto(`${url}#${view}`);
  await page.locator(READY[view]).first().waitFor();
  await page.screenshot(options);
  await page.close();
}

if (folder === undefined)
  await shoot('inspect', 'light', { width: 1280, height: 850 }, { path: 'docs/page.png' });
else {
  for (const view of Object.keys(READY)) {
    for (const [theme, width] of [
      ['light', 1280],
      ['dark', 1280],
      ['light', 390],
    ]) {
      const path = join(folder, `${view}-${theme}-${width}.png`);
      await shoot(view, theme, { width, height: 720 }, { path, fullPage: true });
    }
  }
}
await close();
