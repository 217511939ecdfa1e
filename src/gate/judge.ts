import { type Examination, examine } from '../check/examine.js';
import { type Fault, FILE_START, type Result } from '../diagnostics/fault.js';
import { type Finding, isError, toFindings } from '../diagnostics/finding.js';
import { findPair } from '../header/tree.js';
import type { Role } from '../hosts/host.js';
import type { Levels } from '../rules/registry.js';
import { findWidenings } from './authority.js';

/** A file's text on each side, where it exists. */
export interface Revision {
  readonly source: string;
  readonly before: Result<string> | undefined;
  readonly after: Result<string> | undefined;
}

const APPROVAL = "a reviewer's approval";

const ADDED: Fault = {
  code: 'definition-added',
  at: FILE_START,
  expected: `${APPROVAL} of the new definition`,
  hint: 'All of its authority is new.',
};

const REMOVED: Fault = {
  code: 'definition-removed',
  expected: `${APPROVAL} of the removal`,
  hint: 'With this definition gone, one of lower priority may take its name.',
};

const REPAIRED: Fault = {
  code: 'definition-repaired',
  at: FILE_START,
  expected: `${APPROVAL} of the whole header`,
  hint: 'It was refused at base, so all of its authority is new.',
};

/** An error blocks the change, and a warning asks for review. */
export function judgeDefinition({ source, before, after }: Revision, role: Role, levels: Levels): Finding[] {
  const examineSide = (text: Result<string> | undefined): Examination | undefined =>
    text?.ok ? examine(text.value, role, levels) : text && { faults: text.faults, decodes: false };
  const [old, now] = [examineSide(before), examineSide(after)];
  if (role.doubtful && !(old?.analysis && now?.analysis)) return [];

  if (!now) return old ? forReview(source, REMOVED) : [];
  const errors = role.doubtful ? [] : now.faults.filter(isError);
  if (errors.length > 0 || !now.analysis) {
    const weighed = errors.map((error) => (error.code === 'limit-exceeded' ? asWarning(error) : error));
    return toFindings(source, after?.ok ? after.value : '', weighed);
  }
  if (!old) return forReview(source, ADDED);
  if (
    !old.analysis ||
    (!role.doubtful && (!old.decodes || old.faults.some(({ code }) => code === 'malformed-delimiter')))
  ) {
    return forReview(source, REPAIRED);
  }

  const { fields, values, document } = now.analysis;
  const faults = findWidenings(fields, old.analysis.values, values).map(({ field, how }): Fault => {
    const at = findPair(document.root, field)?.value ?? FILE_START;
    return { code: 'authority-widened', at, field, expected: `${APPROVAL} of more authority`, hint: how };
  });
  return toFindings(source, document.text, faults.map(asWarning));
}

export function notJudged(source: string, hint: string): Finding[] {
  return forReview(source, {
    code: 'not-judged',
    expected: `${APPROVAL} of what the gate cannot judge`,
    hint,
  });
}

export function forReview(source: string, fault: Fault): Finding[] {
  return toFindings(source, '', [asWarning(fault)]);
}

function asWarning(fault: Fault): Fault {
  return { ...fault, severity: 'warning' };
}
