// Loads skills as a host would: the first root overrides the second.
import { join } from 'node:path';
import { loadSkills } from 'frontmatter-decoder/node';

const [project, user] = process.argv.slice(2);

const catalog = await loadSkills({
  roots: [
    { path: join(project, 'skills'), layout: 'skills' },
    { path: join(user, 'skills'), layout: 'skills' },
    { path: join(user, 'commands'), layout: 'commands' },
  ],
  profile: 'claude-skill',
  onRefusal: ({ error }) => console.log(`refused  ${error.message}`),
});

if (catalog.refusedRoots.length > 0) console.log('Some folders could not be read, so skills may be missing.');

// Names and paths are a stranger's text: quote them before they reach a terminal.
for (const { path } of catalog.shadowed) console.log(`shadowed ${JSON.stringify(path)}`);
for (const { name, metadata } of catalog.definitions) {
  console.log(
    `loaded   ${JSON.stringify(name)}, granting ${JSON.stringify(metadata['allowed-tools'] ?? [])}`,
  );
}
