// Claude Code names the skills that it loaded when it starts, and lists for the model those that it may use.
import { claudeRunner } from './claude-session.mjs';
import { readEach } from './job.mjs';

await readEach(async (installed) => {
  let prompt;
  const claude = await claudeRunner(installed, {}, (request) => {
    prompt ??= JSON.stringify(request);
    return [];
  });
  const { slash_commands: skills } = await claude.print('Go.');
  return (name) => ({ loaded: skills.some((skill) => skill.includes(name)), offered: prompt.includes(name) });
});
