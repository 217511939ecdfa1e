// For the other hosts that run the hooks in Claude Code's settings.
import { defineProfile } from '../../core/decoders/profile.js';
import type { Fields } from '../../core/decoders/struct.js';
import type { DataReader } from '../reader.js';
import { unknownKeys } from '../unknown-keys.js';
import generated from './generated.json' with { type: 'json' };

/** Such a host acts on `fields`, and on none of Claude Code's other keys. A key that Claude Code lacks may be its own. */
export function claudeSettingsWith(name: string, fields: Fields): DataReader {
  return {
    profile: defineProfile({ name, fields }),
    format: 'json',
    ignoresUnknownKeys: true,
    capabilities: ({ sections }) =>
      sections
        .flatMap((section) => unknownKeys(section, false))
        .filter(({ id }) => !Object.hasOwn(generated.types.settings.keys, id)),
  };
}
