import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Every skill, command and agent below `folder`, sound or not, with the profile that its path suggests. */
export function readCorpus(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => /(^|[/\\])(SKILL|(agents|commands)[/\\].*)\.md$/.test(path))
    .filter((path) => lstatSync(join(folder, path)).isFile())
    .sort()
    .map((path) => ({
      profile: /(^|[/\\])agents[/\\]/.test(path) ? 'claude-agent' : 'claude-skill',
      content: readFileSync(join(folder, path), 'utf8'),
    }));
}

/** How real bodies start decides how far the search for a second header reads. */
const OPENINGS = [
  '\n# Review\n\nReads a change and reports what is wrong with it.\n',
  '\n# Review\n\n> **Note:** run this before a release.\n',
  '\nYou are a careful reviewer. Your job: find what the tests miss.\n',
  '\n# レビュー\n\n変更を読み、問題点を報告します。\n',
  '\n## Context\n\n- Branch: the current one\n- Files: those that changed\n',
];

const SECTION = `
## Steps

1. **Read** the change — all of it — before you judge any part.
2. Run \`npm test\`, and note each failure.

| Check | Result |
| ----- | ------ |
| Types | ✅     |

\`\`\`yaml
name: example
retries: 3
\`\`\`

---
`;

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
    const body = OPENINGS[n % OPENINGS.length] + SECTION.repeat(10 + (n % 40));
    return { profile: 'claude-skill', content: `---\n${header}---\n${body}` };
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
