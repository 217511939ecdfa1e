// What the examples of OpenCode's facts are made of.
import type { ExampleFiles, Trial } from '../fact.js';

export const RUN = { how: 'run', version: '1.19.6' } as const;

export function config(values: object | string): ExampleFiles {
  return { 'opencode.json': values };
}

export function permitting(permission: unknown): ExampleFiles {
  return config({ permission });
}

export function reviewer(lines: string): ExampleFiles {
  return { '.opencode/agents/reviewer.md': `---\ndescription: Reviews\n${lines}\n---\nReview it.\n` };
}

export function skillWith(lines: string): ExampleFiles {
  return { '.opencode/skills/NAME/SKILL.md': `---\n${lines}\n---\nDo the work.\n` };
}

/** The trial runs a server for this command. It has the tools `find` and `save`. */
export const NOTES = { type: 'local', command: ['notes-server'] };

export function inProject(meant: Trial['meant'], agent = 'build'): Trial {
  return { reader: 'opencode-project', meant, agent };
}

export const OFFERED: Trial = { reader: 'skills-in-opencode', apart: false, meant: { offered: true } };
