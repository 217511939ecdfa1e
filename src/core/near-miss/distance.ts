/** One character added, dropped or changed, or two neighbours swapped. Equal texts are not one edit apart. */
export function isOneEditApart(first: string, second: string): boolean {
  // A character is two code units at most.
  if (first === second || Math.abs(first.length - second.length) > 2) return false;
  // One edit cannot change both ends of three or more characters, which rules most pairs out quickly.
  if (first.length > 4 && first[0] !== second[0] && first.at(-1) !== second.at(-1)) return false;
  const [a, b] = [[...first], [...second]];
  const differsAt = a.findIndex((character, index) => character !== b[index]);
  const at = differsAt === -1 ? a.length : differsAt;
  const restMatches = (skipA: number, skipB: number): boolean =>
    a.length - skipA === b.length - skipB &&
    a.slice(at + skipA).every((character, index) => character === b[at + skipB + index]);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restMatches(2, 2);
  return swapped || restMatches(1, 1) || restMatches(1, 0) || restMatches(0, 1);
}
