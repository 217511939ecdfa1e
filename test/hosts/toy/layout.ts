// A whole host, as small as one can be. No program of this name exists.
import * as D from '../../../src/core/decoders/index.js';
import { defineProfile } from '../../../src/core/decoders/profile.js';
import * as F from '../../../src/hosts/fields.js';
import type { Host } from '../../../src/hosts/host.js';
import { manifests } from '../../../src/hosts/manifests.js';
import type { Reader } from '../../../src/hosts/reader.js';
import { skillRoots } from '../../../src/hosts/skills.js';

const skill: Reader = {
  profile: defineProfile({
    name: 'toy-skill',
    fields: { name: F.name, description: D.required(F.description), allow: F.grant(D.array(D.string)) },
  }),
};

const settings: Reader = {
  format: 'json',
  profile: defineProfile({
    name: 'toy-settings',
    fields: { theme: F.descriptive(D.string), hooks: F.holding('hooks', F.jsonMap) },
  }),
};

export const toy: Host = {
  name: 'toy',
  title: 'Toy',
  sources: ['Made up for this test.'],
  facts: [],
  readers: [skill],
  folders: ['.toy'],
  roots: [
    ...skillRoots(skill, ['.toy/skills', '.agents/skills']),
    { path: '.toy/settings.json', kind: 'settings', reader: settings },
  ],
  fallbacks: [],
  plugins: { manifests: manifests(['toy-box.json']), roots: skillRoots(skill, ['tricks']), replaces: [] },
  editorKeys: ['toy'],
  inWorkflows: { actions: ['toys/run-toy'], programs: ['toy'] },
};
