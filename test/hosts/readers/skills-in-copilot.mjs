// Copilot CLI lists the skills that it loaded when asked, and its first request names those that the model may use.
import { copilotRunner, firstRequest } from './copilot-session.mjs';
import { readEach } from './job.mjs';

await readEach(async (installed) => {
  const copilot = await copilotRunner(installed);
  const skills = JSON.parse(await copilot(['skill', 'list', '--json']));
  const offered = JSON.stringify(await firstRequest(copilot)).match(/<name>.*?<\/name>/g);
  return (name) => ({
    loaded: skills.some(({ path }) => path.includes(name)),
    offered: offered.some((entry) => entry.includes(name)),
  });
});
