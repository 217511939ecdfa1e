import { agentWith, definition } from '../hosts/claude/examples.js';
import type { Match } from '../hosts/fact.js';
import type { Name, Rule } from '../hosts/rule.js';

export const duplicateName: Rule = {
  level: 'warning',
  summary: 'Two definitions have one name',
  help: 'The host keeps only one of them, and which one can depend on the order of the files on disk. The one that it drops may be the one with the restrictions. Rename or remove one.',
  expected: 'a name that no other definition has',
  among: (names) => {
    const holders = new Map<string, Name>();
    const reported = new Map<string, Pick<Match, 'at' | 'message'>>();
    return names.flatMap((name) => {
      const { role, kind, text, source, at, referredBy } = name;
      if (referredBy !== undefined || kind === 'plugin' || role.host?.keepsDuplicates || role.reader.isMerged)
        return [];
      const key = [role.host?.name, role.home?.folder, role.home?.plugin, kind, text].join('\0');
      const first = holders.get(key) ?? name;
      holders.set(key, first);
      if (first.source === source) return [];
      const message = `This has the same name as ${first.source}.`;
      // Hosts may find different twins for one file. With the same place and words, they share one finding.
      const words = reported.get(source) ?? { at, message };
      reported.set(source, words);
      const happens = 'only one definition of a name is loaded';
      return [
        { of: name, ...words, remedy: 'Rename or remove one of the two.', happens, effect: 'may-lose-file' },
      ];
    });
  },
  examples: () => ({
    bad: { ...agentWith(''), '.claude/agents/old.md': definition('name: reader\ndescription: Old') },
    good: { ...agentWith(''), '.claude/agents/old.md': definition('name: old\ndescription: Old') },
  }),
};
