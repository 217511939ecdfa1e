import { type Draft, unforkedModel } from './drafts.js';
import type { Entry, Fault } from './entries.js';
import type { Model, ProfileOrStructure } from './models/model.js';
import { type Place, placesOfMarks, withoutMarks } from './yaml/marks.js';
import { indent } from './yaml/scalars.js';
import { chooser } from './yaml/style.js';
import { blockPair, bracketed, flowPair } from './yaml/write.js';

export interface Input<Content = string> {
  readonly profile: ProfileOrStructure;
  readonly content: Content;
  readonly strict?: boolean;
}

/** It has only those parts of a position that the specification fixes. */
export type ExpectedDiagnostic = Fault & Place;

/** The result that decoding must give. `M` is the profile's metadata. */
export type Expected<M = object> =
  | { readonly ok: true; readonly metadata: M; readonly body: string; readonly hasFrontmatter: boolean }
  | { readonly ok: false; readonly diagnostics: readonly ExpectedDiagnostic[] };

/** A file, and the result that the rules give it. */
export interface Sample<Content = string> extends Input<Content> {
  readonly expected: Expected;
}

const FIELD_CODES = ['invalid-type', 'invalid-value', 'unknown-field'];

export function toSample(draft: Draft): Sample {
  const { model, bom, lineEndings, body } = draft;
  const { profile } = model;
  const entries = withModelRule(draft);
  const closer = body === '' && draft.style.length % 2 === 1 ? '---' : '---\n';

  let line = 0;
  const marked = `---\n${writeHeader({ ...draft, entries })}${closer}`.replace(
    /\n/g,
    () => lineEndings[line++ % lineEndings.length] ?? '',
  );
  const content = (bom ? '\uFEFF' : '') + withoutMarks(marked) + body;

  const places = placesOfMarks(marked);
  const diagnostics = entries
    .flatMap(({ faults }) => faults)
    .map((fault, index) => placed(fault, places[index]));
  // A fault of structure stops decoding before any key can be missed.
  if (diagnostics.every(({ code }) => FIELD_CODES.includes(code))) {
    diagnostics.push(...missingFields(model, entries, marked.trimEnd().split('\n').length));
  }
  if (diagnostics.length > 0) return { profile, content, expected: { ok: false, diagnostics } };

  const kept = entries.filter(({ gives }) => gives !== undefined);
  const metadata = { ...model.defaults, ...Object.fromEntries(kept.map(({ key, gives }) => [key, gives])) };
  return { profile, content, expected: { ok: true, metadata, body, hasFrontmatter: true } };
}

export function missingFields(model: Model, entries: readonly Entry[], line: number): ExpectedDiagnostic[] {
  return (model.required ?? [])
    .filter((field) => !entries.some(({ key }) => key === field))
    .map((field) => ({ code: 'missing-field', field, line, column: 1 }));
}

/** The header's lines, with LF endings and with its faults marked. */
export function writeHeader({ entries, style }: Draft): string {
  const choose = chooser(style);
  const above = choose(['', '', '\n', '# note\n', '  # name: b\n\n']);
  if (entries.length === 0) return above + choose(['', '{}\n', 'null\n', '~\n']);

  const write = (writePair: typeof blockPair) =>
    entries.map(({ written, style }) =>
      typeof written === 'string' ? written : writePair(written, chooser(style)),
    );

  const hasRawLines = entries.some(({ written }) => typeof written === 'string');
  const layout = hasRawLines ? 0 : choose([0, 0, 0, 0, 1, 2, 'braces'] as const);
  const root =
    layout === 'braces'
      ? bracketed('{}', write(flowPair), choose)
      : indent(write(blockPair).join('\n'), layout);
  return `${above}${root}\n`;
}

function withModelRule(draft: Draft): readonly Entry[] {
  const model = unforkedModel(draft);
  if (!model) return draft.entries;
  return draft.entries.with(draft.entries.indexOf(model), {
    ...model,
    written: ['model', { faulty: String(model.gives) }],
    faults: [{ code: 'invalid-value', field: 'model' }],
  });
}

/** Parsers differ on the column of a syntax error, so only its line is expected. */
function placed(fault: Fault, place: Place = {}): ExpectedDiagnostic {
  return fault.code === 'yaml-syntax' && place.line ? { ...fault, line: place.line } : { ...fault, ...place };
}
