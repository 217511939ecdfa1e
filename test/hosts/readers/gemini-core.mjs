import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const bundleOf = (installed) => join(installed, '@google/gemini-cli/bundle');

/** The bundle's files have a hash in their names, so each is found by what the program imports from it. */
function chunkWith(installed, importer, name) {
  const source = readFileSync(join(bundleOf(installed), importer), 'utf8');
  const [, file] =
    new RegExp(`\\b${name}\\b[^{}]*\\} (?:from |= await import\\()"\\./([^"]+)"`).exec(source) ?? [];
  if (!file) throw new Error(`${importer} does not import ${name}.`);
  return file;
}

export const importCore = (installed) =>
  import(pathToFileURL(join(bundleOf(installed), chunkWith(installed, 'gemini.js', 'FatalError'))));

/** The validator of settings is not exported, so this imports a copy of its file that does export it. */
export async function importSettingsSchema(installed) {
  const file = chunkWith(installed, chunkWith(installed, 'gemini.js', 'main'), 'loadSettings');
  const source = readFileSync(join(bundleOf(installed), file), 'utf8');
  const copy = join(process.env.HOME, 'settings.mjs');
  const moved = source.replaceAll('"./chunk-', `"${pathToFileURL(bundleOf(installed))}/chunk-`);
  writeFileSync(copy, `${moved}\nexport { settingsZodSchema };`);
  return (await import(pathToFileURL(copy))).settingsZodSchema;
}

/** Starts Gemini CLI's core library in the project. */
export async function startGemini(installed) {
  const core = await importCore(installed);
  const cwd = process.cwd();
  const config = new core.Config({
    sessionId: 'test',
    model: 'mock',
    cwd,
    targetDir: cwd,
    usageStatisticsEnabled: false,
  });
  await config.initialize();
  return { config, core };
}
