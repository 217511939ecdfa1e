import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

/** Starts Gemini CLI's core library in the project. `load` imports one of its modules by path. */
export async function startGemini(installed) {
  const entry = pathToFileURL(createRequire(`${installed}/`).resolve('@google/gemini-cli-core'));
  const { Config } = await import(entry);
  const cwd = process.cwd();
  const config = new Config({
    sessionId: 'test',
    model: 'mock',
    cwd,
    targetDir: cwd,
    usageStatisticsEnabled: false,
  });
  await config.initialize();
  return { config, load: (path) => import(new URL(path, entry)) };
}
