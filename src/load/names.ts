import { foldName } from '../core/fold-name.js';

export interface Name {
  readonly text: string;
  /** Two names are one if their keys are equal. */
  readonly key: string;
}

export function toName(text: string): Name {
  return { text, key: foldName(text) };
}
