// The keys that a host's profile lacks. Some are known to do nothing, and a change to any other is for review.
import type { Capability } from '../authority/capability.js';
import { programsBelowKeys } from '../authority/programs.js';
import { plainValue } from '../authority/values.js';
import { fieldsOf } from '../core/decoders/profile.js';
import type { Section } from '../core/decoders/sections.js';
import type { Field } from '../core/decoders/struct.js';
import { groupBy } from '../core/group-by.js';
import { profiles } from './profiles.js';

/** What authors write about a definition for people and for catalogues. No host acts on these. */
const DESCRIPTIVE_KEY =
  /^(_|\$|x-|\/\/)|^(authors?|categor(y|ies)|comments?|created(_at)?|date|emoji|examples|homepage|icon|id|keywords|labels?|(last_?)?updated(_at)?|maintainers?|notes?|origin|owners?|repository|source|status|summary|team|title|triggers?|type|url|version)$/i;

let keysOfAnyHost: ReadonlyMap<string, readonly (readonly [string, Field])[]> | undefined;

function fieldsNamed(key: string): Field[] {
  keysOfAnyHost ??= groupBy(
    Object.values(profiles).flatMap((profile) => [...fieldsOf(profile)]),
    ([name]) => name,
  );
  return keysOfAnyHost.get(key)?.map(([, field]) => field) ?? [];
}

/** Whether the key does more than describe in the headers of some host. */
export function carriesAuthority(key: string): boolean {
  return fieldsNamed(key).some(({ meaning }) => meaning.authority?.kind !== 'descriptive');
}

/** A later version of the host may act on a key that we do not know. One that is another host's, it is known to ignore. */
export function unknownKeys({ prefix, node, fields }: Section, isHeader: boolean): Capability[] {
  const isHarmless = (key: string): boolean =>
    isHeader ? fieldsNamed(key).length > 0 || DESCRIPTIVE_KEY.test(key) : /^(_?comment|\/\/)/i.test(key);
  return node.pairs
    .filter(({ key }) => !fields.has(key) && !isHarmless(key))
    .map(({ key, keyAt: at, value: child }) => {
      const [name, value] = [prefix + key, plainValue(child)];
      return {
        kind: 'unknown',
        id: name,
        name,
        at,
        value,
        ...(!isHeader && programsBelowKeys({ [key]: value })),
      };
    });
}
