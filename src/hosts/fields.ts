// Fields that several hosts share, each with what it means to the checker, the fixer, the gate and the editor.
import { type Decoder, INTERNAL, run, withBounds, withMeaning } from '../core/decoders/core.js';
import * as D from '../core/decoders/index.js';
import type { Holds, Meaning, ToolTable } from '../core/decoders/meaning.js';
import { fail, type Result } from '../core/diagnostics/fault.js';
import { withCommas } from '../core/diagnostics/wording.js';
import type { Node } from '../core/header/tree.js';

export function about<T>(description: string, field: Decoder<T>): Decoder<T> {
  return withMeaning(field, { description });
}

export function descriptive<T>(field: Decoder<T>): Decoder<T> {
  return withMeaning(field, { authority: { kind: 'descriptive' } });
}

/** The key grants or restricts in a way that cannot be ranked, so every change to it is for review. */
export function hasAuthority<T>(field: Decoder<T>): Decoder<T> {
  return withMeaning(field, { hasAuthority: true });
}

export function delegating<T>(field: Decoder<T>): Decoder<T> {
  return withMeaning(field, { delegates: true });
}

export function holding<T>(holds: Holds, field: Decoder<T>): Decoder<T> {
  return withMeaning(field, { holds });
}

/** For a key in JSON: says how to write its value when that is wrong as a whole. */
export function withHint<T>(hint: string, field: Decoder<T>): Decoder<T> {
  const hinted = (node: Node): Result<T> => {
    const result = run(field, node);
    if (result.ok) return result;
    const [fault] = result.faults;
    const hasOwnHint = fault.code !== 'invalid-type' && fault.hint !== undefined;
    // JSON drops the hint of an `invalid-type`, since the usual ones speak of YAML.
    return fault.at === node && !fault.field && !hasOwnHint
      ? fail({ ...fault, code: 'invalid-value', hint })
      : result;
  };
  return { [INTERNAL]: { ...field[INTERNAL], run: hinted } };
}

type Switch = Pick<Extract<Meaning, { authority: { kind: 'switch' } }>, 'bars' | 'byDefault'>;

export function restrictsWhen(value: boolean, flag: Decoder<boolean>, more: Switch = {}): Decoder<boolean> {
  return withMeaning(flag, { authority: { kind: 'switch', restrictsWhen: value }, ...more });
}

export function disablesModel(flag: Decoder<boolean>): Decoder<boolean> {
  return restrictsWhen(true, flag, { bars: 'model', byDefault: false });
}

export function enablesUser(flag: Decoder<boolean>): Decoder<boolean> {
  return restrictsWhen(false, flag, { bars: 'user', byDefault: true });
}

type List = Decoder<readonly string[]>;

/** Here and below, `tools` are what the items name, if they name tools. */
export function allowList(list: List, tools?: ToolTable): List {
  return withMeaning(list, {
    authority: { kind: 'allow-list' },
    mistakenFor: ['allowed-tools'],
    ...(tools && { tools }),
  });
}

export function denyList(list: List, tools?: ToolTable): List {
  return withMeaning(list, { authority: { kind: 'deny-list' }, ...(tools && { tools }) });
}

export function grant(list: List, tools?: ToolTable): List {
  return withMeaning(list, { authority: { kind: 'grant' }, mistakenFor: ['tools'], ...(tools && { tools }) });
}

export function codePointCount(value: string): number {
  return [...value].length;
}

export function atMost(maxLength: number, field: Decoder<string>): Decoder<string> {
  const expected = `a non-empty string of at most ${withCommas(maxLength)} characters`;
  const fits = (value: string): boolean => value.length <= maxLength || codePointCount(value) <= maxLength;
  return withBounds(D.refine(field, fits, expected), { maxLength });
}

export function wholeNumberFrom(minimum: number): Decoder<number> {
  const expected = `a whole number from ${withCommas(minimum)} to 2^53 - 1`;
  const fits = (value: number): boolean => Number.isSafeInteger(value) && value >= minimum;
  return withBounds(D.refine(D.number, fits, expected), { integer: true, minimum });
}

export const text = D.nonEmptyString;

/** Skills often list under `agents` the programs that they are written for. */
export const forkAgent = withMeaning(hasAuthority(text), {
  description: 'The agent that runs a fork.',
  delegates: true,
  distinctFrom: ['agents'],
});

export const jsonMap = D.record(D.json);

/** Free text, but not descriptive: the name decides which other definition this one displaces. */
export const name = withMeaning(text, { freeText: true, description: 'What the definition is called.' });

export const prose = descriptive(withMeaning(text, { freeText: true }));

export const description = about('What it does, and when to use it.', prose);

/** For a host to which every scalar is text, so that `name: 404` is sound. */
export const anyText = withMeaning(D.scalarText, { freeText: true });

export const anyName = about("What it is called. The default is its file's or its folder's name.", anyText);

export const anyDescription = about('What it does, and when to use it.', descriptive(anyText));

export function notBlank(field: Decoder<string>): Decoder<string> {
  return D.refine(field, (value) => value.trim() !== '', 'text that is not blank');
}

/** The two switches that Claude Code, Copilot and Cursor all read in a skill. */
export function invocation(
  flag: Decoder<boolean>,
): Record<'disable-model-invocation' | 'user-invocable', Decoder<boolean>> {
  return {
    'disable-model-invocation': about('If true, only the user can invoke it.', disablesModel(flag)),
    'user-invocable': about('If false, only the model can invoke it.', enablesUser(flag)),
  };
}

export const license = about('The licence that covers it.', prose);

export const compatibility = about('What it requires of its environment.', atMost(500, prose));

export const argumentHint = about(
  'The arguments that it takes, as shown to the user.',
  descriptive(withMeaning(D.hint, { freeText: true })),
);

export function customData<T>(map: Decoder<T>): Decoder<T> {
  return about('Data for other programs. The host does not act on it.', descriptive(map));
}

export const ceiling = withMeaning(wholeNumberFrom(1), { authority: { kind: 'ceiling' } });

export const turnLimit = about('The most turns that the agent may take.', ceiling);
