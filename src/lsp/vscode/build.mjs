// npm run build:vscode: packs the extension, with the built server in it, as frontmatter-decoder.vsix.
// Its dependencies are installed in a temporary folder, so that nobody else pays for them.
import { execSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

const FILES = ['src/lsp/vscode/extension.cjs', 'dist/cli/lsp.cjs', 'dist/THIRD-PARTY-NOTICES.txt', 'LICENSE'];
const VSIX = 'frontmatter-decoder.vsix';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const stage = mkdtempSync(join(tmpdir(), 'frontmatter-vscode-'));
const run = (command) => execSync(command, { cwd: stage, stdio: 'inherit' });

try {
  const manifest = { ...readJson('src/lsp/vscode/package.json'), version: readJson('package.json').version };
  writeFileSync(join(stage, 'package.json'), JSON.stringify(manifest, null, 2));
  for (const path of FILES) copyFileSync(path, join(stage, basename(path)));
  run('npm install --ignore-scripts --no-audit --no-fund');
  run(`npm exec --no -- vsce package --allow-missing-repository --out ${VSIX}`);
  copyFileSync(join(stage, VSIX), VSIX);
} finally {
  rmSync(stage, { recursive: true, force: true });
}
