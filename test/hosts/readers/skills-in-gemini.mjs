// Gemini CLI's skill manager lists what it loaded, and the system prompt holds what the model is offered.
import { startGemini } from './gemini-core.mjs';
import { readEach } from './job.mjs';

await readEach(async (installed) => {
  const { config, core } = await startGemini(installed);
  const skills = config.getSkillManager().getAllSkills();
  const prompt = core.getCoreSystemPrompt(config);
  return (name) => ({
    loaded: skills.some(({ location }) => location.includes(name)),
    offered: prompt.includes(`${name}/SKILL.md`),
  });
});
