import { readdirSync, readFileSync } from 'node:fs';

const { decodeFrontmatter } = await import(process.argv[2]);

const results = readdirSync('skills').map((name) => {
  const content = readFileSync(`skills/${name}/SKILL.md`, 'utf8');
  return decodeFrontmatter({ source: name, content, profile: 'claude-skill' }).ok;
});
console.log(String(results.length));
