// The merge gate reports these. It asks for review with a warning, and blocks with an error.
import type { Rule } from '../hosts/rule.js';

type GateCode =
  | 'authority-widened'
  | `definition-${'added' | 'removed' | 'repaired'}`
  | 'model-changed'
  | 'not-judged'
  | 'policy-changed';

export const GATE_RULES: Record<GateCode, Rule> = {
  'authority-widened': {
    level: 'warning',
    summary: 'Something may do more than before',
    help: 'The change grants something, lifts a restriction, adds a hook, a server or a command, or alters a key in a way that is not proved harmless. Approve it, or undo it.',
  },
  'definition-added': {
    level: 'warning',
    summary: 'A definition or a plugin is new',
    help: 'The file is new, or the change makes a host load it, so review all of it. If the config turns this off, whatever the definition may do is still `authority-widened`.',
  },
  'definition-removed': {
    level: 'warning',
    summary: 'A definition or a plugin is gone',
    help: 'One of lower priority, with fewer restrictions, may now take its name. Check that none does.',
  },
  'definition-repaired': {
    level: 'warning',
    summary: 'A broken file is fixed',
    help: 'A host refused or misread it before, so all that it may do is new. Review the whole header or file.',
  },
  'model-changed': {
    level: 'warning',
    summary: 'A model or its effort changes',
    help: 'That changes cost and skill, but not what may be done. The config can turn this off.',
  },
  'not-judged': {
    level: 'warning',
    summary: 'A change may carry authority, and the gate cannot weigh it',
    help: 'It is to code that runs without a prompt, a symlink, an unknown key, or a file of settings that we do not read. Look at what it now does.',
  },
  'policy-changed': {
    level: 'error',
    summary: 'The change edits the config',
    help: 'A change cannot set the rules by which it is judged. Put the config in a change of its own, which a maintainer reads and merges past the gate.',
  },
};
