import { expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/hosts.js';
import * as TESTED from './hosts.mjs';

// The gate's decision records these versions as the ones that its facts rest on.
test.each(Object.values(TESTED))(
  'test:hosts runs the version of $title that we claim',
  ({ preset, version }) => {
    expect(HOSTS.find(({ name }) => name === preset).version).toContain(version);
  },
);
