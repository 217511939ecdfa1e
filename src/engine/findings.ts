// Puts a fault in words, at its line and column.
import { bySourceOrder, type Fault, type Outcome } from '../core/diagnostics/fault.js';
import type { Finding } from '../core/diagnostics/finding.js';
import { locate } from '../core/diagnostics/locate.js';
import { inWords } from '../core/diagnostics/wording.js';
import { groupBy } from '../core/group-by.js';
import { RULES } from '../rules/registry.js';

/** What is wrong, with what each host does about it, and how to fix it. */
export function wordsOf(fault: Fault): { message: string; remedy: string } {
  const { code, hint, outcomes = [] } = fault;
  const rule = RULES[code];
  const message = fault.message ?? rule.message?.(fault) ?? `${rule.summary}.`;
  const remedy =
    (rule.hintIsCause ? undefined : hint) ?? rule.remedy ?? `Run "frontmatter-decoder explain ${code}".`;
  return { message: [message, ...sentencesOf(outcomes)].join(' '), remedy };
}

function sentencesOf(outcomes: readonly Outcome[]): string[] {
  const alike = groupBy(outcomes, ({ happens }) => happens);
  return Array.from(
    alike,
    ([happens, all]) => `In ${inWords([...new Set(all.map(({ host }) => host))])}, ${happens}.`,
  );
}

/** These keep `received`, which holds the file's text. */
export function toFullFindings(source: string, text: string, faults: readonly Fault[]): Finding[] {
  const inOrder = faults.toSorted(bySourceOrder);
  const withOutcomes = inOrder.map((fault) => ({
    ...fault,
    message: [fault.message ?? [], sentencesOf(fault.outcomes ?? [])].flat().join(' ') || undefined,
  }));
  return locate(source, text, withOutcomes).flatMap((diagnostic, index) => {
    const fault = inOrder[index];
    return fault
      ? [{ severity: fault.severity ?? 'error', ...diagnostic, ...wordsOf(fault), hosts: fault.hosts ?? [] }]
      : [];
  });
}

/** For a report, which holds nothing from the file. */
export function toFindings(source: string, text: string, faults: readonly Fault[]): Finding[] {
  return faults.length === 0
    ? []
    : toFullFindings(source, text, faults).map(({ received: _, ...finding }) => finding);
}
