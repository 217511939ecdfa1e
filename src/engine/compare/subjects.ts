// What a sentence calls the thing that has changed.
import type { Difference } from '../../authority/change.js';
import { asText, type Sentence } from '../../authority/sentence.js';
import type { Kind } from '../../hosts/host.js';
import type { Reading } from '../../hosts/reader.js';

const NOUNS: Readonly<Partial<Record<Kind, string>>> = {
  skill: 'skill',
  command: 'command',
  agent: 'agent',
  prompt: 'prompt',
  instructions: 'file of instructions',
  plugin: 'plugin',
  entry: 'plugin',
  marketplace: 'marketplace',
  settings: 'project',
};

export function nounOf({ role }: Reading): string {
  return role.kind === undefined ? 'definition' : (NOUNS[role.kind] ?? 'file');
}

/** As in "The agent", or "The plugin trays" for one of several in a file. */
export function subjectOf(reading: Reading): Sentence {
  const noun = reading.role.kind === 'settings' ? 'file' : nounOf(reading);
  return reading.part
    ? [{ values: [asText(reading.part.name)], before: `The ${noun} `, instead: `A ${noun} in this file` }]
    : [`The ${noun}`];
}

/** Says which entry of a file a difference is in. One about a plugin's source names the plugin itself. */
export function partOf(reading: Reading, { kind }: Difference): Sentence {
  if (!reading.part || kind === 'plugin') return [];
  return [
    { values: [asText(reading.part.name)], before: `In the ${nounOf(reading)} `, after: ': ', instead: '' },
  ];
}
