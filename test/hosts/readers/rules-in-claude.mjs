// Starts Claude Code in each trial's project, has the model read a file, and notes when it was sent the rule.
import { claudeRunner } from './claude-session.mjs';
import { readEach } from './job.mjs';
import { whenSent, writeScopedFile } from './rule-files.mjs';

await readEach((installed) => async (name, { folder }) => {
  const read = { name: 'Read', input: { file_path: writeScopedFile(folder) } };
  const requests = [];
  const claude = await claudeRunner(installed, { cwd: folder, profile: name }, (request) =>
    requests.push(request) === 1 ? [read] : [],
  );
  await claude.print('Go.');
  if (requests.length < 2) throw new Error(`${name} ended before the model had read the file.`);
  return { rule: whenSent(requests) };
});
