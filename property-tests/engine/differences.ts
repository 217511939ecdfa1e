import { compareCapabilities } from '../../src/authority/compare.js';
import { succeed } from '../../src/core/diagnostics/fault.js';
import { readContent } from '../../src/engine/read.js';
import { capabilitiesOf } from '../../src/hosts/capabilities.js';
import { roleOfProfile } from '../../src/hosts/hosts.js';
import { md } from '../../test/support/tree.js';

/** The keys that are for review between two headers. A value that its field refuses is compared as it was typed. */
export function keysForReview(profile, ...sides) {
  const [before, after] = sides.map((values) => {
    const content = md(...Object.entries(values).map(([key, value]) => `${key}: ${JSON.stringify(value)}`));
    return readContent(succeed(content), [roleOfProfile(profile)]).flatMap(capabilitiesOf);
  });
  return compareCapabilities(before, after).flatMap(({ field, effect }) =>
    effect === 'narrows' ? [] : [field],
  );
}
