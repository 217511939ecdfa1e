import { type Decoder, INTERNAL, withMeaning } from './core.js';
import type { Meaning } from './meaning.js';
import type { Defaulted } from './struct.js';

export const AUTHORITIES = ['descriptive', 'grant', 'allow-list', 'deny-list', 'ceiling'] as const;

export interface Description {
  /** A sentence or two, for the JSON Schema and the editor. */
  readonly description?: string | undefined;
  /** The value is prose, which the fixer may put in quotes. */
  readonly freeText?: boolean | undefined;
  /** What a change to the value means to the gate. Without one, every change is for review. */
  readonly authority?: (typeof AUTHORITIES)[number] | undefined;
}

/** What `inner` accepts, with what the field means to the fixer, the gate and the editor. */
export function describe<T, W = unknown>(inner: Defaulted<T, W>, description: Description): Defaulted<T, W>;
export function describe<T, W = unknown>(inner: Decoder<T, W>, description: Description): Decoder<T, W>;
export function describe<T>(
  inner: Decoder<T>,
  { description, freeText, authority }: Description,
): Decoder<T> {
  if (!inner[INTERNAL]) throw new TypeError('D.describe takes a decoder from D. Apply D.required last');
  if (authority !== undefined && !AUTHORITIES.includes(authority)) {
    throw new TypeError(`authority must be one of: ${AUTHORITIES.join(', ')}`);
  }
  const noted = withMeaning(inner, {
    ...(description !== undefined && { description }),
    ...(freeText !== undefined && { freeText }),
  });
  return authority === undefined ? noted : withMeaning(noted, { authority: { kind: authority } } as Meaning);
}
