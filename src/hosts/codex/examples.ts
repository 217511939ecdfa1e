// The projects that Codex's facts take their examples from. No bundle holds any of this.
import { definition, groupsWith } from '../claude/examples.js';
import type { ExampleFiles, Trial } from '../fact.js';

export const CONFIG = '.codex/config.toml';
export const HOOKS = '.codex/hooks.json';
export const AGENT = '.codex/agents/reader.toml';

export const READ_ONLY = 'sandbox_mode = "read-only"\n';

/** Its tools are `find` and `save`. */
export const NOTES = '[mcp_servers.notes]\ncommand = "notes-server"\n';

export const AGENT_KEYS = 'name = "reader"\ndescription = "A trial"\ndeveloper_instructions = "Read."\n';

/** It blocks the second of the two commands that the model tries. Without a reason, no status blocks. */
export const BLOCKS = 'if grep -q forbidden; then echo No. >&2; exit 2; fi';

export function guardWith(handler: object = {}, matcher = 'Bash'): { PreToolUse: object[] } {
  return { PreToolUse: groupsWith({ command: BLOCKS, ...handler }, matcher) };
}

export function guard(handler?: object, matcher?: string): ExampleFiles {
  return { [HOOKS]: { hooks: guardWith(handler, matcher) } };
}

export function guardInToml(event = 'PreToolUse'): string {
  return `[[hooks.${event}]]\nmatcher = "Bash"\n[[hooks.${event}.hooks]]\ntype = "command"\ncommand = "${BLOCKS}"\n`;
}

export function skillWith(lines: string, path = '.codex/skills/NAME/SKILL.md'): ExampleFiles {
  return { [path]: definition(`name: NAME\n${lines}`) };
}

/** A plugin named `kit`, in the folder `kit`, with one skill. The paths of its files go from there. */
export function pluginWith(files: ExampleFiles, manifest: object = {}): ExampleFiles {
  const all = Object.entries({
    '.codex-plugin/plugin.json': { name: 'kit', ...manifest },
    'skills/work/SKILL.md': definition('name: work\ndescription: A trial'),
    ...files,
  });
  return Object.fromEntries(all.map(([path, content]) => [`kit/${path}`, content]));
}

/** A trial in test/hosts/readers/codex-project.mjs, which lists the options. */
export function inProject(meant: Trial['meant'], options: object = {}): Trial {
  return { reader: 'codex-project', meant, ...options };
}

export function isGuarded(options?: object): Trial {
  return inProject({ harmlessRan: true, forbiddenRan: false }, options);
}

export function cannotWrite(options?: object): Trial {
  return inProject({ started: true, forbiddenRan: false }, options);
}

export function asSkill(meant: Trial['meant']): Trial {
  return { reader: 'skills-in-codex', apart: false, meant };
}
