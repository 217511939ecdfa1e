// The codes that only the hosts' facts report.
import type { FactCode } from '../core/diagnostics/diagnostic.js';
import type { Rule } from '../hosts/rule.js';
import { escapeDashes } from './fixes/dashes.js';

export const FACT_RULES: Record<FactCode, Rule> = {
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
  'unknown-name': {
    level: 'warning',
    summary: 'A name refers to no agent, skill or plugin',
    help: "If the `agent` of a forked skill is not found, Claude Code runs the skill as its general-purpose agent, with every tool. The same goes for `agent` in the settings. So it is an error to misspell the name of an agent that has restrictions, or to name a plugin's own agent without the `PLUGIN:` prefix. A name that is simply unknown is a warning, since the user's `~/.claude` may define it.",
    expected: 'the name of something that is defined',
  },
  'invalid-settings': {
    level: 'error',
    summary: 'The host ignores this settings file, or a server in it',
    help: 'One comment, trailing comma or value of the wrong type can make a host ignore a whole file of settings or servers, with every denial and guard in it, and often it does not even say so. The finding names the place, and what belongs there.',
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
