import { type Examination, examine } from '../check/check.js';
import { fieldsOf } from '../decoders/profile.js';
import { type Fault, FILE_START } from '../diagnostics/fault.js';
import { type Finding, isError, toFindings } from '../diagnostics/finding.js';
import { findPair } from '../header/tree.js';
import { profiles } from '../hosts/profiles.js';
import type { Policy } from '../workspace/policy.js';
import { findWidenings } from './authority.js';
import type { Role } from './survey.js';

/** A file's bytes on each side, where it exists. */
export interface Revision {
  readonly source: string;
  readonly before: Uint8Array | undefined;
  readonly after: Uint8Array | undefined;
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
export function judgeDefinition({ source, before, after }: Revision, role: Role, policy: Policy): Finding[] {
  const examineSide = (content: Uint8Array | undefined): Examination | undefined => {
    const examination = content && examine({ source, content, profile: role.profile }, role);
    return examination?.skipped ? undefined : examination;
  };
  const [old, now] = [examineSide(before), examineSide(after)];

  if (!now) return old ? forReview(source, REMOVED) : [];
  const errors = policy.weigh(now.findings).filter(isError);
  if (errors.length > 0 || !now.metadata || !now.document) {
    return errors.map((error) => (error.code === 'limit-exceeded' ? asWarning(error) : error));
  }
  if (!old) return forReview(source, ADDED);
  if (!old.metadata || old.findings.some(({ code }) => code === 'malformed-delimiter')) {
    return forReview(source, REPAIRED);
  }

  const { metadata, document } = now;
  const widenings = findWidenings(fieldsOf(profiles[role.profile]), old.metadata, metadata);
  const faults = widenings.map(({ field, how }): Fault => {
    const at = findPair(document.root, field)?.value ?? FILE_START;
    return { code: 'authority-widened', at, field, expected: `${APPROVAL} of more authority`, hint: how };
  });
  return toFindings(source, document.text, faults).map(asWarning);
}

export function notJudged(source: string, hint: string): Finding[] {
  return forReview(source, {
    code: 'not-judged',
    expected: `${APPROVAL} of what the gate cannot judge`,
    hint,
  });
}

export function forReview(source: string, fault: Fault): Finding[] {
  return toFindings(source, '', [fault]).map(asWarning);
}

function asWarning(finding: Finding): Finding {
  return { ...finding, severity: 'warning' };
}
