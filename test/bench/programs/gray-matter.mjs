import { readdirSync, readFileSync } from 'node:fs';
import matter from 'gray-matter';

const results = readdirSync('skills').map((name) => {
  const content = readFileSync(`skills/${name}/SKILL.md`, 'utf8');
  try {
    return matter(content, {}).data;
  } catch {
    return undefined;
  }
});
console.log(String(results.length));
