import picomatch from 'picomatch';
import type { Forge } from './recipes.js';
import type { Repository } from './repository.js';

/** Each forge uses the first of its places that exists. */
const PLACES = {
  github: ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'],
  gitlab: ['CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'],
};

const OWNER = /^[^@]*@[\w@./-]+$/;

/** The files that no one owns, among `paths` and the CODEOWNERS file itself. */
export function withoutOwner(repository: Repository, forge: Forge, paths: readonly string[]): string[] {
  const file = PLACES[forge].find((path) => repository.has(path));
  if (!file) return [...paths];
  const rules = (repository.textOf(file) ?? '')
    .split('\n')
    .map((line) =>
      line
        .replace(/(?:^|\s)#.*/, '')
        .trim()
        .split(/\s+/),
    )
    // GitHub skips a line that it cannot parse, such as one with a negation or a range.
    .filter(
      ([pattern = '', ...owners]) => /^[^![\\]+$/.test(pattern) && owners.every((owner) => OWNER.test(owner)),
    );
  // The last matching line decides, and one with no owner leaves the file unowned.
  return [...paths, file].filter((path) => !rules.findLast(([pattern = '']) => matches(pattern, path))?.[1]);
}

/** As in `.gitignore`, except that `folder/*` does not reach into subfolders. */
function matches(pattern: string, path: string): boolean {
  const bare = pattern.replace(/^\/|\/$/g, '').replace(/[(){}|+]/g, '\\$&');
  const glob = /\/./.test(pattern) ? bare : `**/${bare}`;
  const itself = pattern.endsWith('/') ? [] : [glob];
  const below = pattern.endsWith('/*') ? [] : [`${glob}/**/*`];
  return bare !== '' && picomatch([...itself, ...below], { dot: true })(path);
}
