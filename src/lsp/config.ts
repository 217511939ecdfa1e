import type { Diagnostic } from '../core/diagnostics/diagnostic.js';
import { succeed } from '../core/diagnostics/fault.js';
import type { Finding } from '../core/diagnostics/finding.js';
import { MAX_JSON_BYTES } from '../core/file-limits.js';
import type { FileTree } from '../core/file-tree.js';
import { type Config, parseConfig } from '../engine/config.js';
import { isMissing } from '../trees/places.js';

/** The config at `path`, saved or not, or else the findings that say why it cannot be used. */
export function configAt(tree: FileTree, path: string): { config?: Config; findings: Finding[] } {
  const { kind, real } = tree.resolve(path);
  const isAbsent = kind === 'unknown' && isMissing(path);
  const result = parseConfig(path, isAbsent ? succeed('{}') : tree.read(real, MAX_JSON_BYTES));
  return result.ok ? { config: result.value, findings: [] } : { findings: result.diagnostics.map(toFinding) };
}

function toFinding(diagnostic: Diagnostic): Finding {
  const { field, expected, hint = 'Until it is fixed, the last config that worked is used.' } = diagnostic;
  const message = `The config cannot be used: expected ${expected}${field === undefined ? '' : ` in "${field}"`}.`;
  return { ...diagnostic, severity: 'error', message, remedy: hint, hosts: [] };
}
