// What Claude Code's own validators say of each trial's project, and of each plugin or marketplace in it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { claudeRunner } from './claude-session.mjs';
import { readEach } from './job.mjs';

await readEach((installed) => async (name, { folder }) => {
  const claude = await claudeRunner(installed, { cwd: folder, profile: name }, () => []);
  const targets = ['kit', '.claude'].filter((each) => existsSync(join(folder, each)));
  if (existsSync(join(folder, '.claude-plugin'))) targets.push('.');
  const outputs = await Promise.all([
    claude.run('doctor'),
    ...targets.map((target) => claude.run('plugin', 'validate', target)),
  ]);
  return outputs.join('\n').replaceAll(name, 'NAME');
});
