// OpenCode's server lists the skills that it loaded, and its request names those that the model may use.
import { readEach } from './job.mjs';
import { startOpenCode } from './opencode-server.mjs';

await readEach(async (installed) => {
  const { call, requestOf } = await startOpenCode(installed);
  const skills = await call('/skill');
  const prompt = JSON.stringify(await requestOf('build'));
  return (name) => ({
    loaded: skills.some(({ location }) => location.includes(name)),
    offered: prompt.includes(name),
  });
});
