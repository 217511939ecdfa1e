// These arise where files are found and read.
import type { FileCode } from '../core/diagnostics/diagnostic.js';
import { describeRefusal, REWRITE_VALUE } from '../hosts/refusals.js';
import type { Rule } from '../hosts/rule.js';

export const FILE_RULES: Record<FileCode, Rule> = {
  unreadable: {
    level: 'error',
    summary: 'A file or a folder cannot be read',
    help: 'It may be a symlink that leads nowhere, a FIFO or a device, or permission may be denied: the finding says which. Put a readable, regular file there.',
    message: ({ hint }) => `This cannot be read. ${hint}`,
    hintIsCause: true,
    remedy: 'Repair it, remove it, or list it under "ignore" in the config.',
  },
  'outside-root': {
    level: 'error',
    summary: 'A symlink or a path leads outside',
    help: 'What lies outside the folders that are being read is never opened. Copy the target in, or allow its folder: with `within` for a loader, and as one more path for `check`.',
    message: () => 'This leads outside the folders that are being read, so it was not opened.',
    remedy: 'Copy the target in, or allow the folder that holds it.',
  },
  'invalid-config': {
    level: 'error',
    summary: 'The config is broken',
    help: 'A misspelled setting would switch a check off silently, so nothing is checked until `frontmatter.config.json` is valid. The finding names the key, and what it takes.',
    message: describeRefusal,
    remedy: REWRITE_VALUE,
  },
};
