// `frontmatter-decoder/decode`: the decoder alone, for a program that is not bundled and would rather not load the checker.
export type { DecodeFailure, Diagnostic } from './core/diagnostics/diagnostic.js';
export { formatDiagnostic } from './core/diagnostics/format.js';
export { type DecodeResult, decodeFrontmatter } from './decode.js';
export type { MetadataOf } from './hosts/profiles.js';
