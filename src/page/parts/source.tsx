// A file's own lines, which the worker has masked.
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { printable } from '../../index.js';
import { useJob } from '../use-job.js';
import { Paged } from './paged.js';
import { Pending } from './pending.js';

const MAX_LINE_LENGTH = 2000;

export interface Place {
  readonly path: string;
  readonly title: string;
  /** What led here. The file opens at the first of them. */
  readonly notes: readonly { readonly text: string; readonly line?: number | undefined }[];
}

export function SourceDialog({
  worker,
  place,
  onClose,
}: {
  worker: Worker;
  place: Place;
  onClose: () => void;
}) {
  const { path, title, notes } = place;
  const [line, setLine] = useState(notes[0]?.line);
  const reply = useJob(
    worker,
    'lines',
    useMemo(() => ({ path, line }), [path, line]),
  );
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(
    () => void dialog.current?.querySelector('.marked')?.scrollIntoView({ block: 'center' }),
    [reply],
  );

  return (
    <dialog ref={dialog} aria-label={printable(path)} closedby="any" onClose={onClose}>
      <form method="dialog" class="heading">
        <h2>
          <code>{printable(path)}</code>
        </h2>
        <button type="submit">Close</button>
      </form>
      {notes.length > 0 && (
        <div class="notes">
          <h3>{title}</h3>
          <Paged items={notes}>
            {(shown) =>
              shown.map((note, index) => (
                <p key={index}>
                  {note.line !== undefined && (
                    <button type="button" class="link" onClick={() => setLine(note.line)}>
                      Line {note.line}
                    </button>
                  )}{' '}
                  {printable(note.text)}
                </p>
              ))
            }
          </Paged>
        </div>
      )}
      {reply.state === 'done' ? (
        <div class="source">
          {reply.value.lines.map((text, index) => {
            const number = reply.value.first + index;
            return <Line key={number} gutter={number} text={text} kind={number === line ? 'marked' : ''} />;
          })}
          {reply.value.lines.length < reply.value.total && (
            <Line
              gutter=""
              text={`The file has ${reply.value.total} lines, of which these are a part.`}
              kind="quiet"
            />
          )}
          {reply.value.total === 0 && <Line gutter="" text="There is no text to show." kind="quiet" />}
        </div>
      ) : (
        <Pending reply={reply} />
      )}
      {reply.state === 'done' && <MaskNote lines={reply.value.lines} />}
    </dialog>
  );
}

const DIFF_KINDS: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed' };

export function FileDiff({ worker, path }: { worker: Worker; path: string }) {
  const reply = useJob(worker, 'diff', path);
  if (reply.state !== 'done') return <Pending reply={reply} />;
  if (!reply.value) return <p class="quiet">Too many lines differ to show them here.</p>;
  if (reply.value.length === 0)
    return (
      <p class="quiet">
        The difference lies in text that is hidden or cannot be shown. Compare the files themselves.
      </p>
    );
  return (
    <>
      <div class="source">
        {reply.value.flatMap(({ newStart, lines }) => [
          <Line key={newStart} gutter="" text={`From line ${Math.max(1, newStart)}`} kind="quiet" />,
          ...lines.map((line, index) => (
            <Line
              key={`${newStart} ${index}`}
              gutter={line.charAt(0)}
              text={line.slice(1)}
              kind={DIFF_KINDS[line.charAt(0)] ?? ''}
            />
          )),
        ])}
      </div>
      <MaskNote lines={reply.value.flatMap(({ lines }) => lines)} />
    </>
  );
}

function MaskNote({ lines }: { lines: readonly string[] }) {
  if (!lines.some((line) => line.includes('(hidden)'))) return null;
  return (
    <p class="quiet footnote">
      (hidden) stands for a secret, or for text that is not read, such as a script's. Open the file itself to
      see it.
    </p>
  );
}

function Line({ gutter, text, kind }: { gutter: number | string; text: string; kind: string }) {
  const rest = text.length - MAX_LINE_LENGTH;
  return (
    <div class={kind} aria-current={kind === 'marked' && 'location'}>
      <span>{gutter}</span>
      <code>{rest > 0 ? `${text.slice(0, MAX_LINE_LENGTH)}… (${rest} more characters)` : text}</code>
    </div>
  );
}
