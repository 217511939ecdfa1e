import type { Difference } from '../../authority/change.js';
import { missingFrom } from '../../authority/tool-lists.js';
import { isStrings } from '../../authority/values.js';
import type { DiagnosticCode } from '../../core/diagnostics/diagnostic.js';
import { joinPath } from '../../core/file-tree.js';
import { isDefinition } from '../../hosts/host.js';
import type { Reading } from '../../hosts/reader.js';

/** One thing that a change does in one host. */
export interface Judgement {
  /** Absent if the change only narrows. */
  readonly code: DiagnosticCode | undefined;
  readonly reading: Reading;
  readonly difference: Difference;
  /** If the file starts to load, all that it may do. */
  readonly abilities?: readonly Difference[];
}

export function unjudged(reading: Reading, words: string): Judgement {
  return judge(reading, { kind: 'unread', effect: 'changes', sentence: [words] });
}

/** Gives a difference the code that its kind and its effect call for. */
export function judge(reading: Reading, difference: Difference): Judgement {
  const code = codeOfListing(reading, difference) ?? CODES[difference.kind] ?? 'authority-widened';
  return { code: difference.effect === 'narrows' ? undefined : code, reading, difference };
}

/** A manifest's paths only add or remove definitions, and those that lie in this tree are judged as files. */
function codeOfListing(
  { role, tree }: Reading,
  { field = '', before, after }: Difference,
): DiagnosticCode | undefined {
  const { home } = role;
  const [old, now] = [[before ?? []].flat(), [after ?? []].flat()];
  const isListing = !isDefinition(role) && /^(plugins\.)?(skills|commands|agents)$/.test(field);
  if (!isListing || !home || !tree || !isStrings(old) || !isStrings(now) || (before ?? after) === undefined)
    return undefined;
  const gained = missingFrom(old, now);
  if (gained.some((path) => tree.resolve(joinPath(home.folder, path)).kind === 'unknown')) return undefined;
  return gained.length > 0 ? 'definition-added' : 'definition-removed';
}

const CODES: Readonly<Partial<Record<Difference['kind'], DiagnosticCode>>> = {
  model: 'model-changed',
  unknown: 'not-judged',
  unread: 'not-judged',
};
