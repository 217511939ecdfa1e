import { useMemo, useState } from 'preact/hooks';
import { type Comparison, caveatsOf, printable, VERDICTS } from '../../index.js';
import { Findings, placeInProject } from '../parts/findings.js';
import { LeftOut } from '../parts/left-out.js';
import { Paged } from '../parts/paged.js';
import { Pending } from '../parts/pending.js';
import { Picker, PresetSelect } from '../parts/picker.js';
import { FileDiff, type Place, SourceDialog } from '../parts/source.js';
import { Badge, counted, type Tone } from '../parts/words.js';
import { SAMPLE_AFTER, SAMPLE_BEFORE } from '../samples.js';
import { useJob, useWorker } from '../use-job.js';
import type { Output } from '../worker/protocol.js';

type Change = Comparison['changes'][number];

const TONES: Readonly<Record<Comparison['verdict'] | Change['effect'], Tone>> = {
  pass: 'good',
  review: 'warning',
  block: 'error',
  narrows: 'good',
  changes: 'warning',
  widens: 'warning',
};

export function Compare() {
  const [before, setBefore] = useState(SAMPLE_BEFORE);
  const [after, setAfter] = useState(SAMPLE_AFTER);
  const [preset, setPreset] = useState('auto');
  const input = useMemo(() => ({ before, after, preset }), [before, after, preset]);
  const worker = useWorker(input);
  const reply = useJob(worker, 'compare', input);
  return (
    <div class="stack">
      <div class="inputs">
        <Picker label="Before" upload={before} sample={SAMPLE_BEFORE} onPick={setBefore} />
        <Picker label="After" upload={after} sample={SAMPLE_AFTER} onPick={setAfter} />
        <PresetSelect preset={preset} onChange={setPreset} />
      </div>
      {reply.state === 'done' ? <Verdict worker={worker} {...reply.value} /> : <Pending reply={reply} />}
    </div>
  );
}

function Verdict({ worker, comparison, links }: Output<'compare'> & { worker: Worker }) {
  const { verdict, changes, findings, unfollowed = [], waived = {} } = comparison;
  const [place, setPlace] = useState<Place>();
  const files = useMemo(() => byFile(changes), [changes]);
  // The other findings each stand for a change, which is shown with its values.
  const errors = findings.filter(({ severity }) => severity === 'error');
  return (
    <>
      <div class={`card verdict ${TONES[verdict]}`} role="status">
        <h2>
          Verdict <Badge tone={TONES[verdict]}>{verdict}</Badge>
        </h2>
        <p>
          {[VERDICTS[verdict], ...caveatsOf({ verdict, waived }, printable)].join(' ')}{' '}
          <span class="quiet">
            {counted(changes.length, 'change')} in {counted(files.length, 'file')}.
          </span>
        </p>
      </div>
      {errors.length > 0 && (
        <div class="card">
          <h2>New errors</h2>
          <Findings
            findings={errors}
            placeOf={placeInProject}
            onOpen={({ source, code, message, line }) =>
              setPlace({ path: source, title: code, notes: [{ text: message, line }] })
            }
          />
        </div>
      )}
      <Paged items={files}>
        {(shown) =>
          shown.map(([path, own]) => <ChangedFile key={path} worker={worker} path={path} changes={own} />)
        }
      </Paged>
      <LeftOut
        title="Not followed"
        files={unfollowed.map((path) => ({
          path,
          reason: 'Its commands may run code that was not compared.',
        }))}
        links={links}
      />
      {place && <SourceDialog worker={worker} place={place} onClose={() => setPlace(undefined)} />}
    </>
  );
}

/** The files that widen come first, and those that only narrow last. */
function byFile(changes: readonly Change[]): [string, Change[]][] {
  const order: readonly Change['effect'][] = ['widens', 'changes', 'narrows'];
  const sorted = changes.toSorted((a, b) => order.indexOf(a.effect) - order.indexOf(b.effect));
  return [...Map.groupBy(sorted, ({ source }) => source)];
}

function ChangedFile({
  worker,
  path,
  changes,
}: {
  worker: Worker;
  path: string;
  changes: readonly Change[];
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="card changed">
      <h2>
        <code>{printable(path)}</code>
      </h2>
      <Paged items={changes}>
        {(shown) => (
          <ul class="rows">
            {shown.map((change, index) => (
              <li key={index}>
                <p>
                  <Badge tone={TONES[change.effect]}>{change.effect}</Badge>{' '}
                  <span class="sentence">{printable(change.summary)}</span>
                </p>
                <dl class="values">
                  {valuesOf(change).map(([label, text]) => (
                    <div key={label}>
                      <dt>{label}</dt>
                      <dd>
                        <code>{printable(text)}</code>
                      </dd>
                    </div>
                  ))}
                </dl>
              </li>
            ))}
          </ul>
        )}
      </Paged>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>The lines before and after</summary>
        {isOpen && <FileDiff worker={worker} path={path} />}
      </details>
    </div>
  );
}

function valuesOf({ before, after, removed, added }: Change): (readonly [label: string, text: string])[] {
  const values = {
    Before: before,
    After: after,
    Removed: removed?.join(', ') || undefined,
    Added: added?.join(', ') || undefined,
  };
  return Object.entries(values).flatMap(([label, value]) =>
    value === undefined ? [] : [[label, typeof value === 'string' ? value : JSON.stringify(value)] as const],
  );
}
