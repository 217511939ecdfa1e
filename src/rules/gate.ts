// The merge gate reports these. It asks for review with a warning, and blocks with an error.
import type { Rule } from './rule.js';

export const GATE_RULES: readonly Rule[] = [
  {
    code: 'authority-widened',
    level: 'warning',
    summary: 'A definition may do more than before',
    help: 'The change grants something, lifts a restriction, adds a command to the body, or alters a key in a way that cannot be proved harmless. Approve it, or undo it.',
  },
  {
    code: 'definition-added',
    level: 'warning',
    summary: 'A definition is new',
    help: 'The file is new, or the change makes a host load it. All of its authority is new, so review the whole file.',
  },
  {
    code: 'definition-removed',
    level: 'warning',
    summary: 'A definition is gone',
    help: 'One of lower priority, with fewer restrictions, may now take its name. Check that none does.',
  },
  {
    code: 'definition-repaired',
    level: 'warning',
    summary: 'A broken header is mended',
    help: 'It was refused or misread before, so there is nothing to compare it with. Review the whole header.',
  },
  {
    code: 'not-judged',
    level: 'warning',
    summary: 'A change may carry authority, and the gate cannot weigh it',
    help: 'It is to hooks, servers, settings, a manifest, a link or another file that decides what a host loads or runs. Look at what it now does.',
  },
  {
    code: 'policy-changed',
    level: 'error',
    summary: 'The change edits the config',
    help: 'A change cannot set the rules by which it is judged. Have a maintainer merge the config in a change of its own.',
  },
];
