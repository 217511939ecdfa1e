// What the parser and the profile refuse, with what that costs in the reading's host.
import type { Fault, Span } from '../core/diagnostics/fault.js';
import { MAX_DIAGNOSTICS } from '../core/diagnostics/locate.js';
import { inJson } from '../core/json.js';
import { outcomesOfBrokenHeader } from '../hosts/broken-headers.js';
import { isManifest } from '../hosts/host.js';
import { type Reading, titleOf, versionOf } from '../hosts/reader.js';
import { describeRefusal, jsonRemedy } from '../hosts/refusals.js';

/** For a file that does not parse. */
export function unparsed(fault: Fault, reading: Reading): Fault {
  const { source, role } = reading;
  if (source.format === 'frontmatter')
    return { ...fault, loses: 'file', outcomes: outcomesOfBrokenHeader(source, role.reader.onBrokenHeader) };
  // What a host does with YAML that only we refuse, or with a file past our limits, is not known.
  const isInvalid = ['invalid-value', 'yaml-syntax', 'duplicate-key', 'root-type'].includes(fault.code);
  return isInvalid ? refused(fault, reading) : { ...fault, loses: 'file' };
}

/** For a file that parses. */
export function refusalsOf(reading: Reading): Fault[] {
  const refusals = reading.refusals.slice(0, MAX_DIAGNOSTICS).map((fault) => refused(fault, reading));
  const forgiven = reading.forgiven.slice(0, MAX_DIAGNOSTICS).map((fault): Fault => {
    const happens = `"${fault.field?.split('.', 1)[0]}" is ignored or misread, and the rest of the file applies`;
    return {
      ...refused(fault, reading),
      loses: undefined,
      severity: 'warning',
      outcomes: [{ host: titleOf(reading), happens }],
    };
  });
  return [
    ...(reading.repaired ? [reading.repaired] : []),
    ...refusals,
    ...forgiven,
    ...duplicateKeys(reading),
  ];
}

function refused(fault: Fault, reading: Reading): Fault {
  const { happens, code } = reading.role.reader.onRefusal ?? {};
  const { root, text } = reading.source;
  const loss = {
    loses: 'file',
    outcomes: happens === undefined ? [] : [{ host: titleOf(reading), happens }],
  } as const;
  const message = fault.message ?? describeRefusal(fault, root);
  if (code !== undefined) return { ...inJson(fault, code), message, hint: jsonRemedy(fault, text), ...loss };
  // In a header the rule words the fault, unless only the file shows that it is about one entry of a value.
  return {
    ...withHostVersion(fault, reading),
    ...(message !== describeRefusal(fault) && { message }),
    ...loss,
  };
}

/** A later version of the host may add to a closed list of values. */
function withHostVersion(fault: Fault, reading: Reading): Fault {
  const [shape, version] = [reading.fields.get(fault.field ?? '')?.shape, versionOf(reading)];
  return fault.code === 'invalid-value' && shape?.kind === 'literal' && version !== undefined
    ? { ...fault, expected: `${fault.expected} (as of version ${version})` }
    : fault;
}

/** Whether the value that a repeated key replaces may have restricted something. */
function mayHaveRestricted(at: Span, { source, role, sections }: Reading): boolean {
  const key = source.text.slice(at.start + 1, at.end - 1);
  const guards = role.reader.hooks?.events.guards;
  if (isManifest(role) || (guards && [...guards, 'hooks', 'matcher'].includes(key))) return true;
  return sections.some(({ node, fields }) => {
    const around = node.pairs.find(({ value }) => value.start < at.start && at.end <= value.end);
    const { authority, holds, hasAuthority } = fields.get(around?.key ?? key)?.meaning ?? {};
    if (around) return authority?.kind === 'last-match' || (hasAuthority && holds !== 'hooks');
    return holds === 'section' || hasAuthority || !/^(descriptive|grant)$/.test(authority?.kind ?? 'grant');
  });
}

/** JSON allows a key twice, and the host takes the last. */
function duplicateKeys(reading: Reading): Fault[] {
  const { source, role } = reading;
  return (source.duplicateKeys ?? []).slice(0, MAX_DIAGNOSTICS).map((at) => {
    const isError = mayHaveRestricted(at, reading);
    return {
      code: role.reader.onRefusal?.code ?? 'duplicate-key',
      at,
      expected: 'each key only once',
      message: 'This key appears twice in the same object, so its first value is ignored.',
      hint: 'Merge the two values under one key.',
      severity: isError ? 'error' : 'warning',
    };
  });
}
