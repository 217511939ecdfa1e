/** Deletes from `text` for as long as `stillFails`, and `hasTime`, allow. */
export async function shrink(
  text: string,
  stillFails: (shorter: string) => Promise<boolean>,
  hasTime: () => boolean,
): Promise<void> {
  const tried = new Set<string>();
  let shortest = text;

  /** Tries each run of `width` pieces once. */
  async function deleteRuns(piece: RegExp, width: number): Promise<void> {
    let pieces: string[] = shortest.match(piece) ?? [];
    for (let at = pieces.length - width; at >= 0 && hasTime(); at = Math.min(at - 1, pieces.length - width)) {
      const rest = pieces.toSpliced(at, width);
      const shorter = rest.join('');
      if (tried.has(shorter)) continue;
      tried.add(shorter);
      if (await stillFails(shorter)) [pieces, shortest] = [rest, shorter];
    }
  }

  for (let before = ''; before !== shortest && hasTime(); ) {
    before = shortest;
    for (const piece of [LINE, WORD, CHARACTER]) {
      for (const width of [8, 4, 3, 2, 1]) await deleteRuns(piece, width);
    }
  }
}

const LINE = /[^\n]*\n|[^\n]+/g;
const WORD = /\w+|./gsu;
const CHARACTER = /./gsu;
