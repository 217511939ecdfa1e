import type { DiagnosticCode } from '../core/diagnostics/diagnostic.js';
import type { Level, Rule } from '../hosts/rule.js';
import { ambiguousList } from './ambiguous-list.js';
import { broadGrant } from './broad-grant.js';
import { brokenHook } from './broken-hook.js';
import { commentInValue } from './comment-in-value.js';
import { deniesNothing } from './denies-nothing.js';
import { duplicateName } from './duplicate-name.js';
import { FACT_RULES } from './facts.js';
import { FIELD_RULES } from './fields.js';
import { FILE_RULES } from './files.js';
import { GATE_RULES } from './gate.js';
import { ignoredField } from './ignored-field.js';
import { ineffectiveRule } from './ineffective-rule.js';
import { keyInText } from './key-in-text.js';
import { lossyNumber } from './lossy-number.js';
import { malformedDelimiter } from './malformed-delimiter.js';
import { misspelledField } from './misspelled-field.js';
import { nameMismatch } from './name-mismatch.js';
import { noHeader } from './no-header.js';
import { notLoaded } from './not-loaded.js';
import { STRUCTURE_RULES } from './structure.js';
import { unknownModel } from './unknown-model.js';
import { unknownTool } from './unknown-tool.js';
import { unreachable } from './unreachable.js';

/** Every rule by its code. Where only a few findings can be shown, those of earlier rules go first. */
export const RULES: Readonly<Record<DiagnosticCode, Rule>> = {
  ...STRUCTURE_RULES,
  ...FIELD_RULES,
  'malformed-delimiter': malformedDelimiter,
  ...FACT_RULES,
  'denies-nothing': deniesNothing,
  'key-in-text': keyInText,
  'name-mismatch': nameMismatch,
  'misspelled-field': misspelledField,
  'broken-hook': brokenHook,
  'comment-in-value': commentInValue,
  'lossy-number': lossyNumber,
  'ambiguous-list': ambiguousList,
  'unknown-tool': unknownTool,
  'ineffective-rule': ineffectiveRule,
  'ignored-field': ignoredField,
  'unknown-model': unknownModel,
  unreachable,
  'no-header': noHeader,
  'not-loaded': notLoaded,
  'duplicate-name': duplicateName,
  'broad-grant': broadGrant,
  ...FILE_RULES,
  ...GATE_RULES,
};

export function isCode(text: string): text is DiagnosticCode {
  return Object.hasOwn(RULES, text);
}

export const CODES: readonly DiagnosticCode[] = Object.keys(RULES).filter(isCode);

/** Turning one of these off would let a change that adds authority pass the gate. */
const FIXED_WARNINGS: readonly DiagnosticCode[] = ['authority-widened', 'definition-repaired', 'not-judged'];

/** The codes whose level a config can set. That of `yaml-syntax` applies only to a header that its hosts repair. */
export const ADJUSTABLE_CODES: readonly DiagnosticCode[] = CODES.filter(
  (code) => (RULES[code].level !== 'error' || code === 'yaml-syntax') && !FIXED_WARNINGS.includes(code),
);

/** The levels that a config sets. */
export type Levels = Readonly<Partial<Record<DiagnosticCode, Level>>>;
