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
