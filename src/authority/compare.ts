// The one comparison of two sets of capabilities. Whatever it cannot prove to add nothing counts as a change.
import { groupBy } from '../core/group-by.js';
import { type Capability, type CapabilityKind, isOfKind } from './capability.js';
import {
  compareCommands,
  compareHooks,
  comparePlugins,
  comparePrograms,
  compareServers,
} from './compare-programs.js';
import { compareAccess, compareDenials, comparePermissions, compareRules } from './compare-tools.js';
import {
  compareCeilings,
  compareModes,
  compareSettings,
  compareSwitches,
  compareUnknown,
  compareUnread,
} from './compare-values.js';
import type { Comparison, Difference, Found } from './difference.js';

const COMPARISONS: { readonly [K in CapabilityKind]: Comparison<K> } = {
  tool: compareAccess,
  permission: comparePermissions,
  denial: compareDenials,
  rules: compareRules,
  switch: compareSwitches,
  ceiling: compareCeilings,
  hook: compareHooks,
  server: compareServers,
  command: compareCommands,
  plugin: comparePlugins,
  mode: compareModes,
  model: compareSettings,
  program: comparePrograms,
  setting: compareSettings,
  unknown: compareUnknown,
  unread: compareUnread,
};

export function compareCapabilities(
  before: readonly Capability[],
  after: readonly Capability[],
): Difference[] {
  const [old, now] = [byId(before), byId(after)];
  return [...new Map([...now, ...old, ...now])].flatMap(([id, either]) => {
    const [was, is] = [old.get(id), now.get(id)];
    // A value that changes its shape, as from a list to a map, is not proved to narrow.
    const isReshaped = was && is && was.kind !== is.kind;
    const found = isReshaped ? compareSettings(was, is, either) : compareAs(either.kind, was, is, either);
    const shared = {
      kind: isReshaped ? 'setting' : either.kind,
      field: is?.at || !was?.at ? either.field : was.field,
      at: is?.at,
      vocabulary: either.vocabulary,
    } as const;
    return found.map((each) => ({ ...shared, ...each }));
  });
}

function compareAs<K extends CapabilityKind>(
  kind: K,
  ...sides: readonly (Capability | undefined)[]
): Found[] {
  const [before, after, either] = sides.map((side) => (isOfKind(side, kind) ? side : undefined));
  return either ? COMPARISONS[kind](before, after, either) : [];
}

/** A list may name one server twice. Each gets an ID of its own, so that neither hides behind the other. */
function byId(capabilities: readonly Capability[]): Map<string, Capability> {
  const groups = [...groupBy(capabilities, ({ id }) => id)];
  return new Map(
    groups.flatMap(([id, alike]) => alike.map((each, index) => [`${index} ${id}`, each] as const)),
  );
}
