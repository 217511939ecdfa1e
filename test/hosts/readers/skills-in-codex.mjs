// Codex's server lists the skills that it loaded, and a debug command prints what the model would be told.
import { codexEnvironment, programIn, startServer } from './codex-session.mjs';
import { outputOf, readEach } from './job.mjs';
import { serveResponses } from './responses-api.mjs';

await readEach(async (installed) => {
  const env = codexEnvironment('skills', process.cwd(), await serveResponses(() => undefined));
  const prompt = await outputOf(programIn(installed), ['debug', 'prompt-input', 'Go.'], { env });
  const request = await startServer(installed, env);
  const { result } = await request('skills/list', { cwds: [process.cwd()], forceReload: true });
  const [{ skills, errors }] = result.data;
  return (name) => ({
    loaded: skills.some(({ path }) => path.includes(name)),
    offered: prompt.includes(`${name}/SKILL.md`),
    why: errors.find(({ path }) => path.includes(name))?.message,
  });
});
