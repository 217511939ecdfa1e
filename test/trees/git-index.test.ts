import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectTree, toRealTreePath } from '../../src/trees/disk.js';
import { withGit } from '../node/support.js';
import { tree, writeTree } from '../support/tree.js';

const [LF, CRLF] = ['#!/bin/sh\nexit 2\n', '#!/bin/sh\r\nexit 2\r\n'];

function modeAndEnds(base, path) {
  const [files, real] = [projectTree([base]), toRealTreePath(join(base, path))];
  return [files.isExecutable(real), files.hasCrlf(real)];
}

test.skipIf(process.platform === 'win32')("git's index gives a tracked script's mode and line ends", () => {
  const base = tree({ 'bin/[a].sh': LF, 'bin/a.sh': CRLF, 'new.sh': CRLF });
  chmodSync(join(base, 'bin/[a].sh'), 0o755);
  withGit(base, 'bin');
  // A checkout may change both.
  writeTree(base, { 'bin/[a].sh': CRLF, 'bin/a.sh': LF });
  for (const path of ['bin/a.sh', 'new.sh']) chmodSync(join(base, path), 0o755);

  expect(modeAndEnds(base, 'bin/[a].sh')).toEqual([true, false]);
  expect(modeAndEnds(base, 'bin/a.sh')).toEqual([false, true]);
  expect(modeAndEnds(base, 'new.sh')).toEqual([true, undefined]);
});

test.skipIf(process.platform === 'win32')('outside a repository the disk decides', () => {
  expect(modeAndEnds(tree({ 'a.sh': LF }), 'a.sh')).toEqual([false, undefined]);
});
