// `frontmatter-decoder/decode`: the decoder alone, for a program that is not bundled and would rather not load the checker.

export type { Json } from './core/decoders/collections.js';
export type { Decoder, TypeOf } from './core/decoders/core.js';
export * as D from './core/decoders/index.js';
export type { Profile } from './core/decoders/profile.js';
export type { Defaulted, RequiredField } from './core/decoders/struct.js';
export type { DecodeFailure, Diagnostic } from './core/diagnostics/diagnostic.js';
export { FrontmatterDecodeError } from './core/diagnostics/error.js';
export { formatDiagnostic } from './core/diagnostics/format.js';
export { type DecodeResult, decodeFrontmatter } from './decode.js';
export { defineProfile } from './define-profile.js';
export { type MetadataOf, profiles } from './hosts/profiles.js';
