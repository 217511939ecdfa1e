// Fields that several hosts share, each with what it means to the checker, the fixer and the gate.
import { type Decoder, marked } from '../decoders/core.js';
import * as D from '../decoders/index.js';
import { withCommas } from '../diagnostics/wording.js';

export function descriptive<T>(field: Decoder<T>): Decoder<T> {
  return marked(field, { authority: { kind: 'descriptive' } });
}

export function restrictsWhen(value: boolean, flag: Decoder<boolean>): Decoder<boolean> {
  return marked(flag, { authority: { kind: 'switch', restrictsWhen: value } });
}

export function codePointCount(value: string): number {
  return [...value].length;
}

export function atMost(length: number, field: Decoder<string>): Decoder<string> {
  const expected = `a non-empty string of at most ${withCommas(length)} characters`;
  return D.refine(field, (value) => value.length <= length || codePointCount(value) <= length, expected);
}

export const text = D.nonEmptyString;

/** Free text, but not descriptive: the name decides which other definition this one displaces. */
export const name = marked(text, { freeText: true });

export const prose = descriptive(marked(text, { freeText: true }));

export const argumentHint = descriptive(marked(D.hint, { freeText: true }));

export const toolGrant = marked(D.stringList, {
  authority: { kind: 'grant', barsOthersWhen: { key: 'context', is: 'fork' } },
  mistakenFor: ['tools'],
});

export const toolAllowList = marked(D.stringList, {
  authority: { kind: 'allow-list' },
  mistakenFor: ['allowed-tools', 'allowedTools'],
});

export const toolDenyList = marked(D.denyList, { authority: { kind: 'deny-list' } });

export const turnLimit = marked(
  D.refine(
    D.number,
    (turns) => Number.isSafeInteger(turns) && turns >= 1,
    'a whole number from 1 to 2^53 - 1',
  ),
  { authority: { kind: 'ceiling' } },
);
