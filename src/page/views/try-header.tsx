import type { EditorView } from '@codemirror/view';
import { useCallback, useContext, useEffect, useRef, useState } from 'preact/hooks';
import { type Draft, draftIn, linkTo } from '../draft.js';
import { Editor, goTo } from '../parts/editor.js';
import { Findings } from '../parts/findings.js';
import { Pending } from '../parts/pending.js';
import { Badge } from '../parts/words.js';
import { EXAMPLES, SAMPLE_PATHS } from '../samples.js';
import { useJob, useWorker } from '../use-job.js';
import { Vocabulary } from '../vocabulary.js';
import type { Output } from '../worker/protocol.js';
import { Decoded, Readings } from './header-results.js';

export function TryHeader() {
  const [draft, setDraft] = useState<Draft>(() => draftIn(location.hash) ?? EXAMPLES[0]);
  useEffect(() => addEventListener('hashchange', () => setDraft((old) => draftIn(location.hash) ?? old)), []);
  const edit = useCallback(
    (text: string) => setDraft((old) => (old.text === text ? old : { ...old, text })),
    [],
  );
  const editor = useRef<EditorView>(null);

  const reply = useJob(useWorker(), 'tryHeader', draft);
  const current = reply.state === 'done' ? reply.value : undefined;
  // The last result stays while the next is worked out, so that nothing flickers as one types.
  const last = useRef<Output<'tryHeader'> | undefined>(undefined);
  if (reply.state !== 'working') last.current = current;
  const shown = last.current;

  return (
    <div class="columns">
      <div class="stack">
        <div class="card stack">
          <DraftControls draft={draft} onChange={setDraft} />
          <Editor view={editor} text={draft.text} findings={current?.findings} onEdit={edit} />
          <p class="line">
            <button
              type="button"
              class="primary"
              disabled={!shown?.fixed}
              onClick={() => current?.fixed && edit(current.fixed)}
            >
              Apply the fix
            </button>
            <CopyLink draft={draft} />
          </p>
        </div>
        {shown && (
          <div class="card" aria-live="polite">
            <h2>Findings {shown.findings.length === 0 && <Badge tone="good">None</Badge>}</h2>
            <Findings
              findings={shown.findings}
              placeOf={({ line }) => (line === undefined ? 'The file' : `Line ${line}`)}
              onOpen={(finding) => editor.current && goTo(editor.current, finding)}
            />
          </div>
        )}
      </div>
      <div class="stack" aria-busy={!current}>
        {shown && <Decoded decoded={shown.decoded} />}
        {shown && <Readings readings={shown.readings} />}
        {!shown && reply.state !== 'done' && <Pending reply={reply} />}
      </div>
    </div>
  );
}

function DraftControls({ draft, onChange }: { draft: Draft; onChange: (draft: Draft) => void }) {
  const { profiles } = useContext(Vocabulary);
  const example = EXAMPLES.findIndex(({ text }) => text === draft.text);
  return (
    <div class="controls">
      <label>
        Example
        <select
          value={example}
          onChange={({ currentTarget }) => onChange(EXAMPLES[Number(currentTarget.value)] ?? draft)}
        >
          {example === -1 && <option value={-1}>Your own</option>}
          {EXAMPLES.map(({ title }, index) => (
            <option key={title} value={index}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <label>
        Profile
        <select
          value={draft.profile}
          onChange={({ currentTarget: { value } }) =>
            onChange({ ...draft, profile: value, path: SAMPLE_PATHS[value] ?? draft.path })
          }
        >
          {profiles.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <label class="wide">
        Saved as
        <input
          value={draft.path}
          spellcheck={false}
          onInput={({ currentTarget }) => onChange({ ...draft, path: currentTarget.value })}
        />
      </label>
    </div>
  );
}

function CopyLink({ draft }: { draft: Draft }) {
  const [last, setLast] = useState<{ draft: Draft; remark: string }>();
  const copy = async (): Promise<void> => {
    history.replaceState(null, '', linkTo(draft));
    try {
      await navigator.clipboard.writeText(location.href);
      setLast({ draft, remark: 'Copied. The link holds the whole text.' });
    } catch {
      setLast({ draft, remark: 'Copy it from the address bar. The link holds the whole text.' });
    }
  };
  return (
    <>
      <button type="button" onClick={copy}>
        Copy a link
      </button>
      <output class="quiet">{last?.draft === draft && last.remark}</output>
    </>
  );
}
