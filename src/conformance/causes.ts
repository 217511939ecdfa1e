// What the fuzzer can blame for a difference: a feature of the file's syntax, or one of its entries.
import { fieldsOf } from '../core/decoders/profile.js';
import type { FieldTable } from '../core/decoders/struct.js';
import { parseDocument } from '../core/header/document.js';
import type { Node, Pair } from '../core/header/tree.js';
import { profiles } from '../hosts/profiles.js';
import type { Difference } from './difference.js';
import { featuresOf, without } from './features.js';

export interface Cause {
  readonly name: string;
  readonly remove: (content: string) => string;
}

export const UNKNOWN_KEY = 'an unknown key';

/** The likeliest comes first. */
export function causesOf({ profile, content, expected, answer }: Difference): Cause[] {
  const inSyntax = featuresOf(content).map((feature) => ({
    ...feature,
    remove: (text: string) => without(text, feature),
  }));
  if (answer.kind !== 'reply' || answer.reply.ok === expected.ok) return inSyntax;
  const fields: FieldTable | undefined = profile === 'structure' ? undefined : fieldsOf(profiles[profile]);
  const causeOf = (name: string): Cause => ({
    name,
    remove: (text) =>
      pairsOf(text)
        .filter((pair) => nameOf(pair, fields) === name)
        .reduceRight(
          (rest, pair) => (fields?.get(pair.key)?.required ? withPlainValue : withoutPair)(rest, pair),
          text,
        ),
  });
  if (expected.ok) {
    const names = new Set(pairsOf(content).flatMap((pair) => nameOf(pair, fields) ?? []));
    return [...inSyntax, ...Array.from(names, causeOf)];
  }

  const { code, field } = expected.diagnostics[0] ?? {};
  if (field === undefined || code === 'duplicate-key') return inSyntax;
  // A wrong value may need quotes or brackets to be written at all, as an empty name does. They are not to blame.
  const aroundValues = featuresOf(pairsOf(content).reduceRight(withPlainValue, content)).map(
    ({ name }) => name,
  );
  return [
    ...inSyntax.filter(({ name, isStyle }) => !isStyle || aroundValues.includes(name)),
    causeOf(`the key ${field}`),
  ];
}

/** A name is in our own words or the profile's. An entry that every sound file needs has none. */
function nameOf({ key, value }: Pair, fields: FieldTable | undefined): string | undefined {
  const field = fields?.get(key);
  if (field)
    return field.required && value.kind === 'scalar' && value.value === 'a' ? undefined : `the key ${key}`;
  return kindOf(value) ?? (fields && UNKNOWN_KEY);
}

function kindOf(node: Node): string | undefined {
  if (node.kind !== 'scalar') return `a ${node.kind}`;
  if (node.value === null) return 'an empty value';
  return typeof node.value === 'string' ? undefined : `a ${typeof node.value}`;
}

/** The entries at the top of the header. There are none if it does not parse. */
export function pairsOf(content: string): readonly Pair[] {
  const document = parseDocument(content, new Set());
  return document.ok ? document.value.root.pairs : [];
}

export function withPlainValue(content: string, { keyAt, value }: Pair): string {
  return `${content.slice(0, keyAt.end)}: a${content.slice(value.end)}`;
}

export function withoutPair(content: string, { keyAt, value }: Pair): string {
  return content.slice(0, keyAt.start) + content.slice(value.end).replace(/^\s*,/, '');
}
