// Which files, though no definitions, carry authority. The hosts' tables say.

import { holds, parentPath, pathBelow } from '../engine/tree.js';
import type { Carrier, Host } from '../hosts/host.js';
import { anyCaseMatcher, type Matcher } from '../workspace/glob.js';
import type { Locator } from '../workspace/locator.js';

export class Carriers {
  readonly #globs: readonly { carrier: Carrier; word: string; matches: Matcher }[];

  constructor(hosts: readonly Host[]) {
    this.#globs = hosts
      .flatMap(({ carriers = [] }) => carriers)
      .map((carrier) => ({
        carrier,
        word: longestWord(carrier.path),
        matches: anyCaseMatcher(carrier.path),
      }));
  }

  at(path: string, locator: Locator): Carrier[] {
    const lowerCase = path.toLowerCase();
    const found = this.#globs
      .filter(({ word, matches }) => lowerCase.includes(word) && matches(path.slice(1)))
      .map(({ carrier }) => carrier)
      .filter((carrier) =>
        hasCompany(carrier, carrier.path.split('/').slice(1).reduce(parentPath, path), locator),
      );
    for (const { isPlugin, host, folder } of locator.around(parentPath(path)).anchors) {
      if (!isPlugin) continue;
      const below = pathBelow(folder, path).toLowerCase();
      for (const carrier of host.plugins?.carriers ?? []) {
        if (holds(carrier.path, below) && hasCompany(carrier, folder, locator)) found.push(carrier);
      }
    }
    return found;
  }
}

function hasCompany({ beside }: Carrier, folder: string, locator: Locator): boolean {
  const { tree } = locator;
  // A broken marketplace may list any folder below it.
  if (
    !beside ||
    locator
      .around(folder)
      .manifests.some(({ format, declarations }) => format.listsPlugins && !declarations.ok)
  )
    return true;
  const entries = tree.list(tree.resolve(folder).real);
  return !entries.ok || [...entries.value.keys()].some((name) => beside.includes(name.toLowerCase()));
}

/** Every match holds it, which rules out most paths at little cost. */
function longestWord(glob: string): string {
  const words = glob.toLowerCase().split(/\{[^}]*\}|[*/]/);
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest));
}
