// Asks Claude Code's own commands about the plugin in each trial's folder `kit`.
import { claudeRunner } from './claude-session.mjs';
import { readEach } from './job.mjs';

await readEach((installed) => async (name, { folder }) => {
  const claude = await claudeRunner(installed, { cwd: folder, profile: name }, () => []);
  const listed = JSON.parse(await claude.run('--plugin-dir', 'kit', 'plugin', 'list', '--json'));
  const { success } = JSON.parse(await claude.run('plugin', 'validate', '--json', 'kit'));
  return { hasErrors: listed.some(({ errors }) => errors), isValid: success };
});
