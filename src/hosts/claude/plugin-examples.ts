// The plugins and marketplaces that Claude Code's facts take their examples from. No bundle holds any of this.
import type { ExampleFiles, Trial } from '../fact.js';
import { definition, inProject, pluginWith } from './examples.js';

export const LANGUAGE_SERVER = { command: 'true', extensionToLanguage: { '.go': 'go' } };
export const MONITOR = { name: 'watch', command: 'true', description: 'A trial' };

/** A plugin with a skill and an agent, whose manifest has these keys. */
export function kitWith(keys: object): ExampleFiles {
  return pluginWith({
    '.claude-plugin/plugin.json': { name: 'kit', ...keys },
    'skills/work/SKILL.md': definition('description: A trial'),
    'agents/reader.md': definition('name: reader\ndescription: A trial'),
  });
}

/** A marketplace that lists that plugin. */
export function listing(entry: object, keys: object = {}): ExampleFiles {
  const plugins = [{ name: 'kit', source: './kit', ...entry }];
  return {
    ...kitWith({}),
    '.claude-plugin/marketplace.json': { name: 'team', owner: { name: 'Team' }, plugins, ...keys },
  };
}

export function loadsKit(): Trial {
  return inProject({ plugin: ['kit:reader', 'kit:work'] }, { plugin: 'kit' });
}

export function installsKit(): Trial {
  return inProject({ plugin: ['kit:reader', 'kit:work'] }, { install: 'kit@team' });
}

/** For what no session shows: test/hosts/readers/claude-plugin.mjs asks the host's commands about the plugin. */
export function asPlugin(meant: Trial['meant']): Trial {
  return { reader: 'claude-plugin', meant };
}
