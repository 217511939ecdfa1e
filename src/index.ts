export { parseToolRule, type ToolRule } from '../grammar/tool-rule.js';
export type { Json } from './core/decoders/collections.js';
export type { Decoder, TypeOf } from './core/decoders/core.js';
export type { Profile } from './core/decoders/profile.js';
export type { Defaulted, RequiredField } from './core/decoders/struct.js';
export type { DecodeFailure, Diagnostic, DiagnosticCode } from './core/diagnostics/diagnostic.js';
export { FrontmatterDecodeError } from './core/diagnostics/error.js';
export type { Finding } from './core/diagnostics/finding.js';
export { formatDiagnostic, printable } from './core/diagnostics/format.js';
export { UsageError } from './core/diagnostics/usage-error.js';
export { yamlSafe } from './core/header/quote.js';
export { type DecodeResult, decodeFrontmatter } from './decode.js';
export { D } from './decode-entry.js';
export { defineProfile } from './define-profile.js';
export type { CheckReport } from './engine/check.js';
export type { Config } from './engine/config.js';
export {
  checkFrontmatter,
  type FixResult,
  fixFrontmatter,
} from './engine/frontmatter.js';
export type { Preset } from './engine/policy.js';
export { checkFiles, compareFiles, type FilesOptions, listAuthority, maskedLines } from './files.js';
export type { ProfileChoice, ProfileName } from './hosts/profiles.js';
export { type MetadataOf, profiles } from './hosts/profiles.js';
export { isModelEffort, MODEL_EFFORT_VALUES, type ModelEffort } from './hosts/robota/effort.js';
export type { Comparison } from './report/changes/comparison.js';
export { caveatsOf, MEANINGS as VERDICTS } from './report/changes/comparison.js';
export { type CompareResult, compareFrontmatter } from './report/changes/frontmatter.js';
export type { Change } from './report/changes/items.js';
export { type HostInfo, hosts } from './report/hosts.js';
export {
  ABILITIES,
  type Ability,
  type AuthorityList,
  LEVELS,
  type Level,
  type ListedAbility,
  type ListedCapability,
  type ListedDefinition,
  type SummaryRow,
} from './report/list/listed.js';
export { fromJsonSchema } from './schema/from-json-schema.js';
export { SchemaError } from './schema/keywords.js';
export { type JsonSchema, toJsonSchema } from './schema/to-json-schema.js';
export type { Files } from './trees/memory.js';
export { encodeFrontmatter } from './write/encode.js';
export { type Edit, updateFrontmatter } from './write/update.js';
export type { WriteResult } from './write/verify.js';
