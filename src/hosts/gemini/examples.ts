// The projects that Gemini CLI's facts take their examples from. No bundle holds any of this.
import { definition, groupsWith } from '../claude/examples.js';
import { BLOCKS } from '../codex/examples.js';
import type { ExampleFiles, Trial } from '../fact.js';

export const SETTINGS = '.gemini/settings.json';

/** Its tools are `find` and `save`. */
export function notes(more: object = {}): object {
  return { mcpServers: { notes: { command: 'notes-server', ...more } } };
}

export function guardWith(handler: object = {}, matcher = 'run_shell_command', event = 'BeforeTool'): object {
  return { hooks: { [event]: groupsWith({ command: BLOCKS, ...handler }, matcher) } };
}

/** An extension named `kit`, in the folder `kit`, with one skill. The paths of its files go from there. */
export function extensionWith(manifest: object, files: ExampleFiles = {}): ExampleFiles {
  const all = Object.entries({
    'gemini-extension.json': { name: 'kit', version: '1.0.0', ...manifest },
    'skills/work/SKILL.md': definition('name: work\ndescription: A trial'),
    ...files,
  });
  return Object.fromEntries(all.map(([path, content]) => [`kit/${path}`, content]));
}

/** A trial in test/hosts/readers/gemini-project.mjs, which lists the options. */
export function inProject(meant: Trial['meant'], options: object = {}): Trial {
  return { reader: 'gemini-project', meant, ...options };
}

export function isGuarded(options?: object): Trial {
  return inProject({ harmlessRan: true, forbiddenRan: false }, options);
}

/** Each of the settings is saved as a project's. */
export function inSettings(bad: readonly (object | string)[], good: object | string, trial: Trial) {
  return { bad: bad.map((content) => ({ [SETTINGS]: content })), good: { [SETTINGS]: good }, trial };
}
