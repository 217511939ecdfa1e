import type { Capability } from '../../authority/capability.js';
import type { Difference } from '../../authority/change.js';
import { compareCapabilities } from '../../authority/compare.js';
import { capabilitiesOf } from '../../hosts/capabilities.js';
import { isDefinition } from '../../hosts/host.js';
import type { Reading } from '../../hosts/reader.js';

/** A host takes nothing from JSON that does not parse, and one stray brace there can pass a secret off as any value. */
export function comparedCapabilities(reading: Reading): readonly Capability[] {
  const { source, role } = reading;
  return source.fault && source.format !== 'frontmatter' && role.kind !== 'unread'
    ? []
    : capabilitiesOf(reading);
}

/** All that a reading may do, as differences from nothing. */
export function abilitiesOf(reading: Reading): Difference[] {
  const given = comparedCapabilities(reading).filter((capability) => givesSomething(capability, reading));
  return compareCapabilities([], given, 'It')
    .filter(({ effect }) => effect !== 'narrows')
    .map((difference) => ({ ...difference, effect: 'widens' }));
}

/** The keys of a header that start another agent or a turn, or that reach a server by its name. */
const GRANTING_KEY = /^(agent|handoffs|initialPrompt|mcpServers|observer)$/;

function givesSomething(capability: Capability, { role }: Reading): boolean {
  switch (capability.kind) {
    case 'ceiling':
      return false;
    case 'switch':
      return !capability.restricts && !isDefinition(role);
    case 'tool':
      return capability.of === undefined;
    case 'setting':
      // Most keys of a header, and a manifest's name and paths, give nothing by themselves.
      return isDefinition(role)
        ? GRANTING_KEY.test(capability.field ?? '') || capability.isMisshapen === true
        : !/^(plugins\.)?(name|skills|commands|agents|strict)$/.test(capability.field ?? '');
    default:
      return true;
  }
}
