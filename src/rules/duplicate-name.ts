import type { Loaded, Rule } from './rule.js';

export const duplicateName: Rule = {
  code: 'duplicate-name',
  level: 'warning',
  summary: 'Two definitions have one name',
  help: 'The host keeps only one of them, and may choose by the order of the disk. The one that it drops may be the one with the restrictions. Rename or remove one.',
  project: (all) => {
    const holders = new Map<string, Map<string, Loaded>>();
    for (const loaded of all) {
      const key = `${loaded.scope}\0${loaded.name}`;
      holders.set(key, (holders.get(key) ?? new Map<string, Loaded>()).set(loaded.source, loaded));
    }
    return [...holders.values()].flatMap((files) => {
      const [first, second] = files.keys();
      if (second === undefined) return [];
      return Array.from(files.values(), ({ source, at }) => ({
        source,
        at,
        expected: 'a name that no other definition has',
        hint: `The host loads only one of this file and ${source === first ? second : first}.`,
      }));
    });
  },
};
