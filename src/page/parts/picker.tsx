// The controls with which a visitor brings files, and says which host they are for.
import { useContext, useRef, useState } from 'preact/hooks';
import { printable } from '../../index.js';
import { fromFolder, fromZip, type Upload } from '../upload.js';
import { Vocabulary } from '../vocabulary.js';
import { Failure } from './pending.js';

interface Props {
  readonly label: string;
  readonly upload: Upload;
  readonly sample: Upload;
  readonly onPick: (upload: Upload) => void;
}

/**
 * A folder input covers the whole zone, and the browser itself lists a folder that is dropped on it. From `file://`,
 * Chromium's two ways to walk a folder in a script are no good: one fails, and the other leaves out unusual names.
 */
export function Picker({ label, upload, sample, onPick }: Props) {
  const [isOver, setOver] = useState(false);
  const [isMisdropped, setMisdropped] = useState(false);
  const [folderInput, zipInput] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];

  const pick = (picked: Upload): void => {
    setMisdropped(false);
    onPick(picked);
  };
  const take = (input: HTMLInputElement, toUpload: (files: File[]) => Upload | undefined): void => {
    const picked = toUpload([...(input.files ?? [])]);
    // Otherwise, choosing the same file again after an edit would do nothing.
    input.value = '';
    if (picked) pick(picked);
  };
  const drop = (event: DragEvent): void => {
    setOver(false);
    const [item, ...others] = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
    if (others.length === 0 && item?.webkitGetAsEntry()?.isDirectory) return;
    event.preventDefault();
    const file = others.length === 0 && item?.getAsFile();
    if (file) pick(fromZip(file));
    else setMisdropped(true);
  };

  return (
    <fieldset class={isOver ? 'picker over' : 'picker'} aria-label={label}>
      <input
        ref={folderInput}
        type="file"
        {...{ webkitdirectory: true }}
        tabIndex={-1}
        aria-hidden="true"
        title=""
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={drop}
        onChange={({ currentTarget }) => take(currentTarget, fromFolder)}
      />
      <input
        ref={zipInput}
        type="file"
        accept=".zip"
        hidden
        onChange={({ currentTarget }) => take(currentTarget, ([file]) => file && fromZip(file))}
      />
      <p>
        <span class="quiet">{label}</span> <strong>{printable(upload.name)}</strong>
        <br />
        <span class="quiet">Drop a folder or a zip here.</span>
      </p>
      <p class="line">
        <button type="button" onClick={() => folderInput.current?.click()}>
          Choose a folder
        </button>
        <button type="button" onClick={() => zipInput.current?.click()}>
          Choose a zip
        </button>
        {upload !== sample && (
          <button type="button" onClick={() => pick(sample)}>
            Sample
          </button>
        )}
      </p>
      {isMisdropped && <Failure message="Drop one folder, or one zip." />}
    </fieldset>
  );
}

export function PresetSelect({ preset, onChange }: { preset: string; onChange: (preset: string) => void }) {
  const { hosts } = useContext(Vocabulary);
  return (
    <label>
      Read as
      <select value={preset} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        <option value="auto">The hosts that are found</option>
        {hosts.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}
