import { readdirSync, readFileSync } from 'node:fs';
import { checkFiles } from 'frontmatter-decoder';

const paths = readdirSync('skills').map((name) => `skills/${name}/SKILL.md`);
const files = new Map(paths.map((path) => [path, readFileSync(path)]));
console.log(String(checkFiles(files, { preset: 'claude' }).files));
