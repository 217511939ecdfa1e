import type { Name, Rule } from '../hosts/rule.js';

export const duplicateName: Rule = {
  level: 'warning',
  summary: 'Two definitions have one name',
  help: 'The host keeps only one of them, and may choose by the order of the disk. The one that it drops may be the one with the restrictions. Rename or remove one.',
  expected: 'a name that no other definition has',
  checkNames: (names) => {
    const holders = new Map<string, Name>();
    return names.flatMap((name) => {
      const { role, kind, text, source, at, referredBy } = name;
      if (referredBy !== undefined || kind === 'plugin' || role.host?.keepsDuplicates) return [];
      const key = [role.host?.name, role.home?.folder, role.home?.plugin, kind, text].join('\0');
      const first = holders.get(key) ?? name;
      holders.set(key, first);
      if (first.source === source) return [];
      const message = `This has the same name as ${first.source}, and the host loads only one of the two.`;
      return [{ of: name, at, message, hint: 'Rename or remove one.', loses: 'file', severity: 'warning' }];
    });
  },
};
