import type { DiagnosticCode } from '../core/diagnostics/diagnostic.js';
import { ambiguousList } from './ambiguous-list.js';
import { broadGrant } from './broad-grant.js';
import { commentInValue } from './comment-in-value.js';
import { deniesNothing } from './denies-nothing.js';
import { duplicateName } from './duplicate-name.js';
import { FIELD_RULES } from './fields.js';
import { FILE_RULES } from './files.js';
import { GATE_RULES } from './gate.js';
import { hostMisreads } from './host-misreads.js';
import { ignoredField } from './ignored-field.js';
import { ineffectiveRule } from './ineffective-rule.js';
import { invalidHook } from './invalid-hook.js';
import { lossyNumber } from './lossy-number.js';
import { malformedDelimiter } from './malformed-delimiter.js';
import { misspelledField } from './misspelled-field.js';
import { nameMismatch } from './name-mismatch.js';
import { noHeader } from './no-header.js';
import { notLoaded } from './not-loaded.js';
import type { Level, Rule } from './rule.js';
import { STRUCTURE_RULES } from './structure.js';
import { unknownModel } from './unknown-model.js';
import { unknownTool } from './unknown-tool.js';
import { unreachable } from './unreachable.js';

/** What the checker looks for in a file that is structurally sound. */
export const CHECKER_RULES: readonly Rule[] = [
  malformedDelimiter,
  hostMisreads,
  deniesNothing,
  invalidHook,
  nameMismatch,
  misspelledField,
  commentInValue,
  lossyNumber,
  ambiguousList,
  unknownTool,
  ineffectiveRule,
  ignoredField,
  unknownModel,
  unreachable,
  noHeader,
  notLoaded,
  duplicateName,
  broadGrant,
];

/** Where only a few findings of a severity can be shown, those of earlier rules go first. */
export const RULES: ReadonlyMap<DiagnosticCode, Rule> = new Map(
  [...STRUCTURE_RULES, ...FIELD_RULES, ...CHECKER_RULES, ...FILE_RULES, ...GATE_RULES].map((rule) => [
    rule.code,
    rule,
  ]),
);

/** An error marks a file that fails or loses a restriction, so a config can set the level only of the others. */
export const ADVICE: readonly Rule[] = CHECKER_RULES.filter(({ level }) => level !== 'error');

/** The levels that a config sets. */
export type Levels = Readonly<Partial<Record<DiagnosticCode, Level>>>;

export function levelOf(code: DiagnosticCode, levels: Levels): Level {
  return levels[code] ?? RULES.get(code)?.level ?? 'error';
}
