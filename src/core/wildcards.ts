import { nameOf } from './file-tree.js';
import { foldName } from './fold-name.js';

/** `*` is any text, and `?` any one character. It takes at most the product of the two lengths. */
export function matchesWildcards(pattern: string, text: string): boolean {
  let [inPattern, inText, star, resumeAt] = [0, 0, -1, 0];
  while (inText < text.length) {
    const wanted = pattern[inPattern];
    if (wanted === '*') [star, resumeAt] = [inPattern++, inText];
    else if (wanted === '?' || wanted === text[inText]) [inPattern, inText] = [inPattern + 1, inText + 1];
    else if (star === -1) return false;
    else [inPattern, inText] = [star + 1, ++resumeAt];
  }
  return /^\**$/.test(pattern.slice(inPattern));
}

/** It matches whatever a pattern of `.gitignore` or `.gitattributes` does, and somewhat more. */
export function mayMatchGitPattern(pattern: string, path: string): boolean {
  if (pattern.length > 256 || /^"|\\/.test(pattern)) return true;
  const loose = foldName(pattern)
    .replace(/\[.*\]/, '*')
    .replace(/^\/|\*\*\//g, (found) => (found === '/' ? '' : '*'));
  return matchesWildcards(loose, foldName(pattern.includes('/') ? path : nameOf(path)));
}
