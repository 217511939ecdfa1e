import { useMemo, useState } from 'preact/hooks';
import { printable } from '../../index.js';
import { Findings, placeInProject } from '../parts/findings.js';
import { LeftOut } from '../parts/left-out.js';
import { Pending } from '../parts/pending.js';
import { Picker, PresetSelect } from '../parts/picker.js';
import { type Place, SourceDialog } from '../parts/source.js';
import { Badge, counted } from '../parts/words.js';
import { SAMPLE_AFTER } from '../samples.js';
import { useJob, useWorker } from '../use-job.js';
import type { Output } from '../worker/protocol.js';
import { Grid } from './grid.js';

export function Inspect() {
  const [upload, setUpload] = useState(SAMPLE_AFTER);
  const [preset, setPreset] = useState('auto');
  const input = useMemo(() => ({ upload, preset }), [upload, preset]);
  const worker = useWorker(input);
  const reply = useJob(worker, 'inspect', input);
  return (
    <div class="stack">
      <div class="inputs">
        <Picker label="Inspecting" upload={upload} sample={SAMPLE_AFTER} onPick={setUpload} />
        <PresetSelect preset={preset} onChange={setPreset} />
      </div>
      {reply.state === 'done' ? <Inspection worker={worker} {...reply.value} /> : <Pending reply={reply} />}
    </div>
  );
}

function Inspection({ worker, list, report, links }: Output<'inspect'> & { worker: Worker }) {
  const [place, setPlace] = useState<Place>();
  const errors = report.findings.filter(({ severity }) => severity === 'error').length;
  const warnings = report.findings.length - errors;
  return (
    <>
      <div>
        <div class="heading">
          <h2>Without a prompt</h2>
          <p class="line">
            <span class="quiet">{counted(report.files, 'file')} checked</span>
            {errors > 0 && <Badge tone="error">{counted(errors, 'error')}</Badge>}
            {warnings > 0 && <Badge tone="warning">{counted(warnings, 'warning')}</Badge>}
          </p>
        </div>
        <dl class="summary">
          {list.summary.map(({ id, title, count, text }) => (
            <div key={id} class={count > 0 ? 'card some' : 'card'}>
              <dt>{title}</dt>
              <dd class="count">{count.toLocaleString('en')}</dd>
              <dd class="quiet">{printable(text)}</dd>
            </div>
          ))}
        </dl>
      </div>
      <Grid list={list} findings={report.findings} onOpen={setPlace} />
      <div class="card">
        <h2>Findings {report.findings.length === 0 && <Badge tone="good">None</Badge>}</h2>
        <Findings
          findings={report.findings}
          placeOf={placeInProject}
          onOpen={({ source, code, message, line }) =>
            setPlace({ path: source, title: code, notes: [{ text: message, line }] })
          }
        />
      </div>
      <LeftOut title="Not checked" files={report.notChecked} links={links} />
      {place && <SourceDialog worker={worker} place={place} onClose={() => setPlace(undefined)} />}
    </>
  );
}
