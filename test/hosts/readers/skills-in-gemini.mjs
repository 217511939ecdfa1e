// Gemini CLI's skill manager lists what it loaded, and the system prompt holds what the model is offered.
import { startGemini } from './gemini-core.mjs';
import { readEach } from './job.mjs';

await readEach(async (installed) => {
  const { config, load } = await startGemini(installed);
  const { getCoreSystemPrompt } = await load('src/core/prompts.js');
  const skills = config.getSkillManager().getAllSkills();
  const prompt = getCoreSystemPrompt(config);
  return (name) => ({
    loaded: skills.some(({ location }) => location.includes(name)),
    offered: prompt.includes(`${name}/SKILL.md`),
  });
});
