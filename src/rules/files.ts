// These concern the files around the definitions, and arise where those are found and read.
import type { Rule } from './rule.js';

export const FILE_RULES: readonly Rule[] = [
  {
    code: 'unreadable',
    level: 'error',
    summary: 'A file or a folder cannot be read',
    help: 'It may be a link that leads nowhere, a FIFO or a device, or permission may be denied: the hint says which. Put a readable, regular file there.',
  },
  {
    code: 'outside-root',
    level: 'error',
    summary: 'A link or a declared path leads out',
    help: 'What lies outside the folders that are being read is never opened. Copy the target in, or allow its folder: with `within` for a loader, and as one more path for `check`.',
  },
  {
    code: 'invalid-manifest',
    level: 'error',
    summary: "A plugin's or a marketplace's manifest is broken",
    help: 'The host does not load the plugin, and it is not known which files the manifest names. Mend it at the given place. JSON allows no comment and no trailing comma, and a path starts with `./`.',
  },
  {
    code: 'invalid-config',
    level: 'error',
    summary: 'The config is broken',
    help: 'A misspelled setting would switch a check off without a word, so no command runs until `frontmatter.config.json` is sound. Mend it at the given place.',
  },
];
