import { expect, test } from 'vitest';
import { file, findingsIn, NAMED, testCodes, testPlaces, verdicts } from '../support.js';

testCodes('cursor-agent', [
  [`${NAMED}readonly: True\nis_background: false # not yet\ntools: a, b`],
  ['readonly: true # no writes', 'host-misreads'],
  ['readonly:\n  true', 'host-misreads'],
  ['is_background: true # a', 'host-misreads'],
  ['"readonly": true', 'host-misreads'],
  ['{readonly: true}', 'host-misreads'],
  ['readonly: true\nnotes:\n  READONLY: false', 'host-misreads'],
  ['readonly: "true"', 'invalid-type'],
  ['force-default-model: true # a\nbackground: true # b', 'host-misreads', 'host-misreads'],
  ['description: "a:readonly: true"'],
  ['permissionMode: plan', 'ignored-field'],
  ['readonly: yes', 'invalid-type'],
  ['tools:\n  - a', 'ignored-field'],
  ['description: >\n  Sorts seeds', 'ignored-field'],
]);

testPlaces('cursor-agent', [
  ['name: a\nreadonly: true # b', 'readonly: true # b', 'readonly', /agent can write/],
  ['"readonly": true', 'true', 'readonly', /agent can write/],
  ['x:\n  readonly: true', '  readonly: true', 'readonly', /"readonly" as true/],
  ['"background": true', 'true', 'background', /"background" as false/],
]);

test('no flag is read from the body', () => {
  expect(findingsIn('cursor-agent', `${file(NAMED)}readonly: true`)).toEqual([]);
});

test.each([
  ['README.md', 'Notes', []],
  ['deep/readme.md', 'Notes', []],
  ['readme.mdc', 'Notes', ['error not-loaded cursor']],
  ['my-readme.md', 'Notes', ['error not-loaded cursor']],
  ['a.md', file(NAMED, '\n'), ['error not-loaded cursor']],
])('an agent needs a header and a body: %s with %j', (name, content, found) => {
  expect(verdicts({ [`.cursor/agents/${name}`]: content })).toEqual(found);
});
