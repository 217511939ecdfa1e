import { MAX_HEADER_LENGTH } from '../../grammar/envelope.js';
import { INTERNAL } from '../core/decoders/core.js';
import { fieldsOf, type Profile, restOf } from '../core/decoders/profile.js';
import { foldName } from '../core/fold-name.js';
import { parseDocument } from '../core/header/document.js';
import { findPair } from '../core/header/tree.js';

export interface Name {
  readonly text: string;
  /** Two names are one if their keys are equal. */
  readonly key: string;
}

export function toName(text: string): Name {
  return { text, key: foldName(text) };
}

/** The names that a refused file may have been meant to have. */
export function namesInRefused(text: string, profile: Profile<unknown>): Name[] {
  const name = nameIn(text, profile);
  if (name !== undefined) return [toName(name)];
  return nameLinesIn(text)
    .flatMap((line) => nameIn(`---\n${line}\n---`, profile) ?? [])
    .map(toName);
}

/** If the profile refuses the name itself, it counts as it is typed. */
function nameIn(text: string, profile: Profile<unknown>): string | undefined {
  const fields = fieldsOf(profile);
  const document = parseDocument(text, fields);
  const node = document.ok ? findPair(document.value.root, 'name')?.value : undefined;
  const decoded = node && (fields.get('name') ?? restOf(profile)?.[INTERNAL])?.run(node);
  if (!decoded) return undefined;
  const name = decoded.ok ? decoded.value : node.kind === 'scalar' && node.text;
  return typeof name === 'string' && name !== '' ? name : undefined;
}

/** The first and the last `name:` line of a header that cannot be parsed, since hosts differ on which counts. */
function nameLinesIn(text: string): string[] {
  const [above, header = ''] = text
    .slice(0, MAX_HEADER_LENGTH)
    .trimStart()
    .split(/^---.*/m, 2);
  const lines = above === '' ? (header.match(/^["']?name["']?[ \t]*:.*/gm) ?? []) : [];
  return lines.filter((_, index) => index === 0 || index === lines.length - 1);
}
