import { run } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import { faultsOf } from '../../core/diagnostics/fault.js';
import * as F from '../fields.js';
import { DETAILS } from '../manifests.js';
import type { Check, Reader } from '../reader.js';
import { describeRefusal, jsonRemedy } from '../refusals.js';
import { COMPONENTS, missingPaths, NOTHING_LOADS, readsComponents, TYPED_DETAILS } from './components.js';
import { events } from './hooks.js';
import { idleHooks } from './idle-hooks.js';
import { PROJECT_ONLY } from './misplaced-settings.js';

const mistypedDetails: Check = ({ source: { root } }) =>
  root.pairs.flatMap(({ key, value }) => {
    const detail = Object.hasOwn(TYPED_DETAILS, key) ? TYPED_DETAILS[key] : undefined;
    return (detail ? faultsOf(run(detail, value)) : []).slice(0, 1).map((fault) => {
      const field = fault.field === undefined ? key : `${key}.${fault.field}`;
      return {
        code: 'invalid-manifest',
        at: fault.at,
        field,
        expected: fault.expected,
        message: `${describeRefusal({ ...fault, field }, root)} Older versions of Claude Code do not load the plugin.`,
        hint: jsonRemedy(fault),
        severity: 'warning',
      } as const;
    });
  });

export const manifest: Reader = {
  ...readsComponents,
  profile: defineProfile({
    name: 'claude-manifest',
    fields: { ...DETAILS, metadata: F.descriptive(D.json), ...COMPONENTS },
  }),
  onRefusal: { code: 'invalid-manifest', happens: NOTHING_LOADS },
  ignoredKeys: PROJECT_ONLY,
  hooks: { events, onMalformed: NOTHING_LOADS },
  checks: [idleHooks, missingPaths, mistypedDetails],
};
