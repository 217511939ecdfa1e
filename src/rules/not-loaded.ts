import { FILE_START } from '../core/diagnostics/fault.js';
import { pathBelow } from '../core/file-tree.js';
import { definition, skillWith } from '../hosts/claude/examples.js';
import type { Reading } from '../hosts/reader.js';
import type { Rule } from '../hosts/rule.js';
import { isInsideSkill } from '../hosts/skills.js';

export const notLoaded: Rule = {
  level: 'warning',
  summary: 'The host does not load this file',
  help: 'Its name, its place or a value in it makes the host skip the file, and the finding says which. That is an error where the file was surely written for that host. It is a warning where only some systems or one of two programs drop it, or where it may have been set aside on purpose.',
  expected: 'a file that the host loads',
  when: (reading) => {
    const { skipped, standing } = reading.role;
    if (!skipped) return [];
    const isMeant = isMeantToLoad(reading);
    // Another host's files are of no concern where they were set aside.
    if (standing !== 'owner' && !isMeant) return [];
    const happens = standing === 'owner' ? undefined : 'it is not available';
    const effect = isMeant && skipped.isCertain ? 'loses-file' : undefined;
    return [{ at: FILE_START, message: skipped.message, remedy: skipped.hint, happens, effect }];
  },
  examples: () => ({
    bad: { '.claude/skills/work.md': definition('description: A trial') },
    good: skillWith(''),
  }),
};

/** A file may be left out on purpose: by a plugin's manifest, in a folder such as `_archive`, or as a sample inside a skill. */
function isMeantToLoad({ role: { path = '', root = '/', home }, tree, source, values }: Reading): boolean {
  if (home?.plugin !== undefined && source.format === 'frontmatter') return false;
  if (/(^|\/)([_.]|(archived?|deprecated|disabled|drafts?|old|templates?)\/)/i.test(pathBelow(root, path)))
    return false;
  if (source.format !== 'frontmatter') return true;
  return values.description !== undefined && !(tree && isInsideSkill(tree, root, path));
}
