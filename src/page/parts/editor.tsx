import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Finding } from '../../index.js';

interface Props {
  readonly view: RefObject<EditorView | null>;
  readonly text: string;
  /** Absent until those of `text` are known. Meanwhile the old marks move with the edits. */
  readonly findings: readonly Finding[] | undefined;
  readonly onEdit: (text: string) => void;
}

export function Editor({ view, text, findings, onEdit }: Props) {
  const parent = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    view.current = new EditorView({
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        highlightSpecialChars(),
        // Tab is left unbound, so that it moves the focus on.
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'The file' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
      ],
    });
    parent.current?.append(view.current.dom);
    return () => view.current?.destroy();
  }, [view, onEdit]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    if (editor.state.doc.toString() !== text)
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
    const marks = findings?.map((finding) => ({
      ...rangeOf(finding, editor.state.doc),
      severity: finding.severity,
      message: `${finding.message} ${finding.remedy}`,
    }));
    if (marks) editor.dispatch(setDiagnostics(editor.state, marks));
  }, [view, text, findings]);

  return <div class="editor" ref={parent} />;
}

export function goTo(editor: EditorView, finding: Finding): void {
  const { from, to } = rangeOf(finding, editor.state.doc);
  editor.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  editor.focus();
}

function rangeOf({ line = 1, column = 1, endLine = line, endColumn = column }: Finding, doc: Text) {
  const offsetOf = (atLine: number, atColumn: number): number => {
    const { from, to } = doc.line(Math.min(atLine, doc.lines));
    return Math.min(from + atColumn - 1, to);
  };
  return { from: offsetOf(line, column), to: offsetOf(endLine, endColumn) };
}
