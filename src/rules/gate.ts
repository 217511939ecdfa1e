// The merge gate reports these. It asks for review with a warning, and blocks with an error.
import type { GateCode } from '../core/diagnostics/diagnostic.js';
import type { Rule } from '../hosts/rule.js';

export const GATE_RULES: Record<GateCode, Rule> = {
  'authority-widened': {
    level: 'warning',
    summary: 'Something can now do more than before',
    help: 'The change grants something, lifts a restriction, adds a hook, a server or a command, or edits a key in a way that the gate cannot prove harmless. Have a reviewer approve it, or undo it.',
  },
  'definition-added': {
    level: 'off',
    summary: 'A definition or a plugin is new',
    help: 'The file is new, or the change makes a host load it. Set this to `warning` to review every such file. While it is off, each thing that the definition can do is reported as `authority-widened`, and so is a name that another definition has.',
  },
  'definition-removed': {
    level: 'off',
    summary: 'A definition or a plugin is gone',
    help: "A user's own definition of the same name may now be loaded in its place, with fewer restrictions. Set this to `warning` to review every removal. While it is off, a removal is `authority-widened` if another file of the project has the same name or refers to it.",
  },
  'definition-repaired': {
    level: 'warning',
    summary: 'A broken file is fixed',
    help: 'A host refused or misread it before, so everything that it can do takes effect only now. Review the whole header or file.',
  },
  'model-changed': {
    level: 'off',
    summary: 'A model or its effort changes',
    help: 'That changes the cost and the quality of the work, but not what is allowed. Set this to `warning` to review it.',
  },
  'not-judged': {
    level: 'warning',
    summary: 'The gate cannot tell whether a change allows more',
    help: "The change is to code that may run without a prompt, to a symlink, to an unknown key, or to a host's file that this tool does not read. Read the diff to see what it now does. The config's `watch` puts more files under review, and with `!` takes code out.",
  },
  'policy-changed': {
    level: 'error',
    summary: 'The change edits the config',
    help: 'A change must not set the rules by which it is judged. Put the edit to the config in a pull request of its own, which a maintainer reviews and merges despite the failing gate.',
  },
};
