export interface Name {
  readonly text: string;
  /** Two names are one if their keys are equal. */
  readonly key: string;
}

/** Folds by way of upper case, so that `ß` meets `SS` and the two lower-case sigmas meet. */
export function toName(text: string): Name {
  // Normalising a run of combining marks takes quadratic time, and no file's name is this long.
  if (text.length > 1024) return { text, key: text.toLowerCase().toUpperCase() };
  return { text, key: text.normalize('NFC').toLowerCase().toUpperCase().normalize('NFC') };
}
