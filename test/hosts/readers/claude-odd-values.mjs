// Whether Claude Code loads each of many files of one kind.
import { claudeLoaders } from './claude-loads.mjs';
import { readEach } from './job.mjs';

await readEach((installed) => async (kind, { sdkModules, files }) => {
  const loaders = await claudeLoaders(installed, sdkModules);
  return (await loaders[kind](files)).map((loaded) => loaded !== undefined);
});
