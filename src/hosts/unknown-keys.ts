// The keys that a host's profile lacks. A later version of the host may act on one, so a change to it is for review.
import type { Capability } from '../authority/capability.js';
import { programsBelowKeys } from '../authority/programs.js';
import { plainValue } from '../authority/values.js';
import { fieldsOf } from '../core/decoders/profile.js';
import type { Section } from '../core/decoders/sections.js';
import { nameOf } from '../core/file-tree.js';
import { foldName } from '../core/fold-name.js';
import type { Role } from './host.js';
import { profiles } from './profiles.js';
import type { Reading } from './reader.js';

/** What authors write about a definition for people and for catalogues. No host acts on these. */
const DESCRIPTIVE_KEY =
  /^(_|\$|x-|\/\/)|^(authors?|categor(y|ies)|comments?|compatibility|created(_at)?|date|emoji|examples|homepage|icon|id|keywords|labels?|(last_?)?updated(_at)?|licen[cs]e|maintainers?|metadata|notes?|origin|owners?|repository|source|status|summary|tags|team|title|triggers?|type|url|version)$/i;

/** Whether the key does more than describe in the headers of some host. */
export function carriesAuthority(key: string): boolean {
  return Object.values(profiles).some((profile) => {
    const field = fieldsOf(profile).get(key);
    return field !== undefined && field.meaning.authority?.kind !== 'descriptive';
  });
}

/**
 * Whether a key that one host does not know is judged by the table of another that reads the same file. In a host's own
 * folder or plugin only that host's table counts, so that no other host's key can make one of its keys look harmless.
 */
export function isKeyOfAnotherHost(name: string, { part }: Reading, all: readonly Reading[]): boolean {
  const readings = all.filter((each) => each.part?.name === part?.name);
  return decisive(readings).some((reading) => knows(reading, name));
}

/** The readings of the hosts whose own folder or plugin a file lies in, or all of them if it lies in none. */
export function decisive(readings: readonly Reading[]): readonly Reading[] {
  const atHome = readings.filter(({ role }) => isAtHome(role));
  return atHome.length > 0 ? atHome : readings;
}

function isAtHome({ host, home, standing }: Role): boolean {
  if (home?.plugin !== undefined) return standing === 'owner';
  return home !== undefined && host?.folders.includes(foldName(nameOf(home.folder))) === true;
}

function knows({ sections }: Reading, name: string): boolean {
  return sections.some(
    ({ prefix, fields }) => name.startsWith(prefix) && fields.has(name.slice(prefix.length)),
  );
}

export function unknownKeys({ prefix, node, fields }: Section, isHeader: boolean): Capability[] {
  const isHarmless = (key: string): boolean => (isHeader ? DESCRIPTIVE_KEY : /^(_?comment|\/\/)/i).test(key);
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
