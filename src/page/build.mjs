// Builds dist/playground.html: one file that holds the page, its styles and the worker with the engine.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const textOf = ({ outputFiles }) => outputFiles[0].text;

/** `shared` has the options of every bundle. The page travels alone, so it holds what `noticesOf` gives for its parts. */
export async function buildPage(shared, noticesOf) {
  const bundle = (entry, more) =>
    build({
      ...shared,
      entryPoints: [`src/page/${entry}`],
      platform: 'browser',
      format: 'iife',
      minify: true,
      write: false,
      ...more,
    });
  const [worker, style] = await Promise.all([bundle('worker/main.ts'), bundle('style.css')]);
  const script = await bundle('main.tsx', { define: { WORKER_SOURCE: JSON.stringify(textOf(worker)) } });

  // esbuild escapes "</script", but "<!--" can also keep an HTML parser from seeing where the script ends.
  const code = textOf(script).replaceAll('<!--', '\\x3C!--');
  const parts = {
    script: code,
    style: textOf(style),
    notices: noticesOf([worker, script]).replaceAll('-->', '-- >'),
    hash: createHash('sha256').update(code).digest('base64'),
  };
  const template = readFileSync('src/page/template.html', 'utf8');
  writeFileSync(
    'dist/playground.html',
    template.replace(/\/\*(script|style|hash|notices)\*\//g, (_, name) => parts[name]),
  );
}
