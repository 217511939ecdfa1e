// What the examples of Copilot's facts are made of.
import type { ExampleFiles, Read, Run, Trial } from '../fact.js';

export const RUN: Run = { how: 'run', version: '1.0.102' };

export const IN_VS_CODE: Read = { how: 'read', version: '1.148', source: "VS Code's source" };

export function definition(path: string, header: string, body = 'Do the work.\n'): ExampleFiles {
  return { [path]: `---\n${header}\n---\n${body}` };
}

export const SKILL = '.github/skills/NAME/SKILL.md';
export const AGENT = '.github/agents/NAME.agent.md';

export function skillWith(lines: string): ExampleFiles {
  return definition(SKILL, `name: NAME\ndescription: Sorts\n${lines}`.trimEnd());
}

export function agentWith(lines: string, body?: string): ExampleFiles {
  return definition(AGENT, `name: NAME\ndescription: Sorts\n${lines}`.trimEnd(), body);
}

export const SKILL_LOADS: Trial = { reader: 'skills-in-copilot', apart: false, meant: { loaded: true } };

export function asAgent(meant: Trial['meant']): Trial {
  return { reader: 'agents-in-copilot', apart: false, meant };
}

export function inProject(meant: Trial['meant'], options: object = {}): Trial {
  return { reader: 'copilot-project', meant, ...options };
}

/** It blocks the second of the two commands that the model tries, `touch harmless` and `touch forbidden`. */
export const GUARD = { type: 'command', command: 'if grep -q forbidden; then exit 2; fi' };

export const HOOKS = '.github/hooks/guard.json';

export function guard(keys: object = {}, event = 'preToolUse'): ExampleFiles {
  return { [HOOKS]: { version: 1, hooks: { [event]: [{ ...GUARD, ...keys }] } } };
}

/** A sound guard and other hooks in one file. The project also has a plugin, in the folder `kit`. */
export function guardBeside(path: string, others: object): ExampleFiles {
  const hooks = { PreToolUse: [{ hooks: [GUARD] }], ...others };
  return { 'kit/.plugin/plugin.json': { name: 'kit' }, [path]: { hooks } };
}

export function isGuarded(options?: object): Trial {
  return inProject({ harmlessRan: true, forbiddenRan: false }, options);
}

/** The trial runs a server for this command. It has the tools `find` and `save`. */
export function notes(keys: object = {}, path = '.github/mcp.json'): ExampleFiles {
  return { [path]: { mcpServers: { notes: { command: 'notes-server', ...keys } } } };
}
