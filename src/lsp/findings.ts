// Findings and their edits, in the protocol's terms.
import {
  type CodeAction,
  CodeActionKind,
  DiagnosticSeverity,
  type Diagnostic as Marker,
  type Range,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Diagnostic, DiagnosticCode } from '../core/diagnostics/diagnostic.js';
import { type Fault, FILE_START, type Span, type TextEdit } from '../core/diagnostics/fault.js';
import { isError } from '../core/diagnostics/finding.js';
import { printable } from '../core/diagnostics/format.js';
import { firstLineStart, lineStart, nextLineStart } from '../core/diagnostics/text.js';
import { wordsOf } from '../engine/findings.js';
import { editsFor, fieldsToFix, readFixed } from '../engine/fix.js';
import type { Analysis } from './project.js';

export const NAME = 'frontmatter-decoder';
export const FIX_ALL = `${CodeActionKind.SourceFixAll}.${NAME}`;

type Finding = Marker & { readonly code: DiagnosticCode };

/** Without a document, the file is not open. */
export function findingsOf({ faults, findings }: Analysis, document: TextDocument | undefined): Finding[] {
  return [
    ...(document ? faults.map((fault) => placeFault(fault, document)) : []),
    ...findings.map((each) => toFinding(each, rangeOfLines(each, document?.getText() ?? ''))),
  ];
}

/** The safe fix and the suggestion of each finding on the lines of `range`, and all safe fixes as one. */
export function actionsFor(
  { faults, readings }: Analysis,
  document: TextDocument,
  range: Range,
): CodeAction[] {
  const text = document.getText();
  const fixed = readFixed(readings, faults)[0]?.text ?? text;
  const action = (title: string, kind: string, edits: readonly TextEdit[]): CodeAction => ({
    title: printable(title),
    kind,
    edit: {
      changes: {
        [document.uri]: edits.map((edit) => ({ range: rangeOf(edit, document), newText: edit.text })),
      },
    },
  });

  const actions = faults.flatMap((fault) => {
    const finding = placeFault(fault, document);
    if (finding.range.end.line < range.start.line || finding.range.start.line > range.end.line) return [];
    const quickFix = (title: string, edits: readonly TextEdit[], isPreferred: boolean): CodeAction[] => [
      { ...action(title, CodeActionKind.QuickFix, edits), diagnostics: [finding], isPreferred },
    ];
    // An edit is safe only in a file that the fixer accepts as a whole.
    const fix = fixed === text ? [] : editsFor(fault, text, fieldsToFix(readings.map(({ role }) => role)));
    const { code, suggestion } = fault;
    return [
      ...(fix.length > 0 ? quickFix(`Fix this ${code} finding`, fix, true) : []),
      ...(suggestion ? quickFix(suggestion.title, suggestion.edits, false) : []),
    ];
  });
  if (fixed === text) return actions;
  return [...actions, action('Make every safe fix in the header', FIX_ALL, [changedLines(text, fixed)])];
}

export function rangeOf({ start, end }: Span, document: TextDocument): Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

function placeFault(fault: Fault, document: TextDocument): Finding {
  return toFinding({ ...fault, ...wordsOf(fault) }, rangeOf(fault.at ?? FILE_START, document));
}

function toFinding(
  fault: Pick<Fault, 'code' | 'severity'> & ReturnType<typeof wordsOf>,
  range: Range,
): Finding {
  return {
    range,
    severity: isError(fault) ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    code: fault.code,
    source: NAME,
    message: `${printable(fault.message)}\n${printable(fault.remedy)}`,
  };
}

/** A diagnostic's columns leave out a byte order mark. The protocol counts one, if the editor sent it. */
function rangeOfLines(diagnostic: Diagnostic, text: string): Range {
  const { line = 1, column = 1, endLine = line, endColumn = column } = diagnostic;
  const position = (row: number, place: number): Range['start'] => ({
    line: row - 1,
    character: place - 1 + (row === 1 ? firstLineStart(text) : 0),
  });
  return { start: position(line, column), end: position(endLine, endColumn) };
}

/** Replacing the whole text would lose the editor's cursor and marks. Whole lines split no CRLF and no emoji. */
function changedLines(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [start, end] = [lineStart(before, head), nextLineStart(before, before.length - tail)];
  return { start, end, text: after.slice(start, end + after.length - before.length) };
}
