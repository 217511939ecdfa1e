// What each host's reader finds by itself. The knowledge is particular to one host, so the code is in that host's folder.
import type { Rule } from '../hosts/rule.js';
import { escapeDashes } from './fixes/dashes.js';

export const READER_RULES: Record<
  'host-misreads' | 'invalid-settings' | 'invalid-manifest' | 'validator-rejects',
  Rule
> = {
  'host-misreads': {
    level: 'error',
    summary: 'The host reads this differently from how it is written',
    help: 'The file is valid, but its host loses a key or an item of it. The finding says what the host ends up with, and how to write it so that it is read whole. `--fix` escapes three dashes in a name or a description, and removes a byte order mark that hides a header.',
    expected: 'a form that the host reads whole',
    fix: escapeDashes,
  },
  'invalid-settings': {
    level: 'error',
    summary: 'The host ignores this settings file, or a server in it',
    help: 'One comment, trailing comma or value of the wrong type makes Claude Code ignore a whole `settings.json` or `.mcp.json`, with every denial and guard in it, and `claude -p` does not even say so. The finding names the place, and what belongs there.',
    expected: 'settings that the host accepts',
  },
  'invalid-manifest': {
    level: 'error',
    summary: "A plugin's or a marketplace's manifest is broken",
    help: 'The host does not load the plugin, or a part of it. JSON allows no comment and no trailing comma, a path starts with `./` and must exist, and `agents` names files, not folders. It is a warning where only older versions of the host refuse the manifest.',
    expected: 'a manifest that the host accepts',
  },
  'validator-rejects': {
    level: 'warning',
    summary: 'The Agent Skills reference validator rejects this skill',
    help: 'The standard allows it, but `skills-ref validate`, which many catalogues run, does not. That validator ends the header at any three dashes, and takes no byte order mark, no brackets or braces, and no combining marks in a name.',
    expected: 'a header that the reference validator accepts',
  },
};
