import { type Draft, unforkedModel } from './drafts.js';
import type { Entry, Fault } from './entries.js';
import { MODELS, type ModelledProfile } from './profiles.js';
import { type Place, placesOfMarks, withoutMarks } from './yaml/marks.js';
import { indent } from './yaml/scalars.js';
import { chooser } from './yaml/style.js';
import { blockPair, bracketed, flowPair } from './yaml/write.js';

export interface Input<Content = string> {
  readonly profile: ModelledProfile;
  readonly content: Content;
  readonly strict?: boolean;
}

/** A part of a position that the rules leave open is absent. */
export type ExpectedDiagnostic = Fault & Place;

export type Expected =
  | { readonly ok: true; readonly metadata: object; readonly body: string; readonly hasFrontmatter: boolean }
  | { readonly ok: false; readonly diagnostics: readonly ExpectedDiagnostic[] };

/** A file, and the result that the rules give it. */
export interface Sample<Content = string> extends Input<Content> {
  readonly expected: Expected;
}

const FIELD_CODES = ['invalid-type', 'invalid-value', 'unknown-field'];

export function toSample(draft: Draft): Sample {
  const { profile, bom, lineEndings, body } = draft;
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
  // A header that is refused for its structure has no field looked at.
  if (diagnostics.every(({ code }) => FIELD_CODES.includes(code))) {
    diagnostics.push(...missingFields(profile, entries, marked.trimEnd().split('\n').length));
  }
  if (diagnostics.length > 0) return { profile, content, expected: { ok: false, diagnostics } };

  const kept = entries.filter(({ gives }) => gives !== undefined);
  const metadata = Object.fromEntries(kept.map(({ key, gives }) => [key, gives]));
  return { profile, content, expected: { ok: true, metadata, body, hasFrontmatter: true } };
}

export function missingFields(
  profile: ModelledProfile,
  entries: readonly Entry[],
  line: number,
): ExpectedDiagnostic[] {
  return (MODELS[profile].required ?? [])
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

/** Where on its line a syntax error lies is the parser's choice. */
function placed(fault: Fault, place: Place = {}): ExpectedDiagnostic {
  return fault.code === 'yaml-syntax' && place.line ? { ...fault, line: place.line } : { ...fault, ...place };
}
