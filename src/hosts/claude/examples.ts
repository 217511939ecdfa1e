// The projects that Claude Code's facts take their examples from. No bundle holds any of this.
import type { ExampleFiles, Trial } from '../fact.js';

export const SETTINGS = '.claude/settings.json';
export const SKILL = '.claude/skills/work/SKILL.md';
export const AGENT = '.claude/agents/reader.md';

export function definition(header: string, body = 'Do the work.\n'): string {
  return `---\n${header}\n---\n${body}`;
}

export function skillWith(lines: string, body?: string): ExampleFiles {
  return { [SKILL]: definition(`description: A trial\n${lines}`.trimEnd(), body) };
}

export function agentWith(lines: string): ExampleFiles {
  return { [AGENT]: definition(`name: reader\ndescription: A trial\n${lines}`.trimEnd()) };
}

/** A plugin named `kit`, in the folder `kit`. The paths of its files go from there. */
export function pluginWith(files: ExampleFiles): ExampleFiles {
  const all = Object.entries({ '.claude-plugin/plugin.json': { name: 'kit' }, ...files });
  return Object.fromEntries(all.map(([path, content]) => [`kit/${path}`, content]));
}

export function denying(...deny: readonly string[]): ExampleFiles {
  return { [SETTINGS]: { permissions: { deny } } };
}

/** It blocks the second of the two commands that the model tries, `touch harmless` and `touch forbidden`. */
export const BLOCKS = 'if grep -q forbidden; then exit 2; fi';

export function groupsWith(handler: object = {}, matcher = 'Bash'): object[] {
  return [{ matcher, hooks: [{ type: 'command', command: BLOCKS, ...handler }] }];
}

export function hooksAt(event: string, handler?: object, matcher?: string): ExampleFiles {
  return { [SETTINGS]: { hooks: { [event]: groupsWith(handler, matcher) } } };
}

export function guard(handler?: object, matcher?: string): ExampleFiles {
  return hooksAt('PreToolUse', handler, matcher);
}

/** A trial in test/hosts/readers/claude-project.mjs, which lists the options. */
export function inProject(meant: Trial['meant'], options: object = {}): Trial {
  return { reader: 'claude-project', meant, ...options };
}

export function isGuarded(options?: object): Trial {
  return inProject({ harmlessRan: true, forbiddenRan: false }, options);
}

/** The agent of `agentWith` is the main one. */
export function asAgent(meant: Trial['meant'], options?: object): Trial {
  return inProject(meant, { agent: 'reader', ...options });
}
