// What each host's reader finds by itself. The knowledge is particular to one host, so the code is in that host's folder.
import type { Rule } from '../hosts/rule.js';
import { escapeDashes } from './fixes/dashes.js';

export const READER_RULES: Record<
  | 'host-misreads'
  | 'invalid-hook'
  | 'broken-hook'
  | 'unknown-name'
  | 'invalid-settings'
  | 'invalid-manifest'
  | 'validator-rejects',
  Rule
> = {
  'host-misreads': {
    level: 'error',
    summary: 'The host reads this differently from how it is written',
    help: 'The file is valid, but its host loses a key or an item of it. The finding says what the host ends up with, and how to write it so that it is read whole. `--fix` escapes three dashes in a name or a description, and removes a byte order mark that hides a header.',
    expected: 'a form that the host reads whole',
    fix: escapeDashes,
  },
  'invalid-hook': {
    level: 'error',
    summary: 'A hook is in a shape that the host drops',
    help: 'The hook never runs, so whatever it should block goes ahead. A malformed guard, which is a hook that can block a call, may cost the whole settings file or plugin. A hook that blocks nothing and is lost alone is only a warning. The finding shows the shape that the host takes.',
    expected: 'events, each with a list of groups of handlers',
  },
  'broken-hook': {
    level: 'warning',
    summary: "A hook's command cannot start, or cannot block",
    help: 'A guard is a hook that can block a call, such as one for PreToolUse. In most hosts the call goes ahead if the guard fails. It is an error if a guard is one simple call of a script that certainly cannot start. It is a warning if a guard fails only sometimes, as with a relative path, and if the hook is no guard. What a script or a longer command does is not analysed.',
    expected: 'a command that starts wherever the host runs it',
  },
  'unknown-name': {
    level: 'warning',
    summary: 'A name refers to no agent, skill or plugin',
    help: "If the `agent` of a forked skill is not found, Claude Code runs the skill as its general-purpose agent, with every tool. The same goes for `agent` in the settings. So it is an error to misspell the name of an agent that has restrictions, or to name a plugin's own agent without the `PLUGIN:` prefix. A name that is simply unknown is a warning, since the user's `~/.claude` may define it.",
    expected: 'the name of something that is defined',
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
