import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Every Markdown file below `folder`, sound or not, with the profile that its path suggests. */
export function readCorpus(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => /\.md$/i.test(path))
    .sort()
    .map((path) => ({
      profile: /(^|[/\\])agents[/\\]/.test(path) ? 'claude-agent' : 'claude-skill',
      content: readFileSync(join(folder, path), 'utf8'),
    }));
}

/** Short headers with a long description, as most real ones are. One in 25 is broken. */
export function generateCorpus() {
  const extras = [
    '',
    'allowed-tools: Read, Grep, Bash(git diff *)\nargument-hint: "[file]"\n',
    'license: MIT\nmetadata:\n  author: team\n  version: "1.2"\n',
    'allowed-tools:\n  - Read\n  - Edit\ndisable-model-invocation: true\n',
  ];
  return Array.from({ length: 2000 }, (_, n) => {
    const description = `${n % 25 === 0 ? 'Use when: ' : ''}${'Reviews one part of a change. '.repeat(2 + (n % 11))}`;
    const header = `name: skill-${n}\ndescription: ${description.trim()}\n${extras[n % extras.length]}`;
    return { profile: 'claude-skill', content: `---\n${header}---\n${'A line of prose.\n'.repeat(400)}` };
  });
}

/** Writes `count` skills, spread evenly over the corpus, to `<folder>/skills/<n>/SKILL.md`. */
export function writeSkills(folder, corpus, count, edit = (content) => content) {
  const skills = corpus.filter(({ profile }) => profile === 'claude-skill');
  for (let n = 0; n < count; n++) {
    const directory = join(folder, 'skills', String(n));
    mkdirSync(directory, { recursive: true });
    writeFileSync(join(directory, 'SKILL.md'), edit(skills[Math.floor((n * skills.length) / count)].content));
  }
  return folder;
}
