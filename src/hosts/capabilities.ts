// All that a host ends up with from one reading.
import type { Capability } from '../authority/capability.js';
import { capabilitiesOfFields } from '../authority/from-fields.js';
import { bodyCommands } from './body-commands.js';
import type { Reading } from './reader.js';
import { isKeyOfAnotherHost, unknownKeys } from './unknown-keys.js';

const known = new WeakMap<Reading, readonly Capability[]>();

export function capabilitiesOf(reading: Reading): readonly Capability[] {
  const capabilities = known.get(reading) ?? findCapabilities(reading);
  known.set(reading, capabilities);
  return capabilities;
}

/** The same, without the keys that are unknown only to this host. `all` are the readings of the whole file. */
export function capabilitiesAmong(reading: Reading, all: readonly Reading[]): Capability[] {
  return capabilitiesOf(reading).filter(
    (capability) => capability.kind !== 'unknown' || !isKeyOfAnotherHost(capability.name, reading, all),
  );
}

function findCapabilities(reading: Reading): Capability[] {
  const { reader } = reading.role;
  const ignoredKeys = reader.disregards?.(reading) ?? [];
  return [
    ...reading.sections.flatMap((section, index) => {
      const values = (index === 0 && reader.effective?.(section.values, reading)) || section.values;
      return [
        ...capabilitiesOfFields({ ...section, values }, { ignoredKeys, hookEvents: reader.hooks?.events }),
        ...(reader.ignoresUnknownKeys ? [] : unknownKeys(section, reading.source.format === 'frontmatter')),
      ];
    }),
    ...bodyCommands(reading, reader.bodyCommands),
    ...(reader.capabilities?.(reading) ?? []),
  ];
}
