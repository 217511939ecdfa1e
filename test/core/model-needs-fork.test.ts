import { describe, expect, test } from 'vitest';
import { decodeHeader, faultsOf, metadataOf } from './helpers.js';

describe.each(['skill', 'bundle-skill'])('in %s', (profile) => {
  test.each([
    ['model: large\ncontext: fork', { model: 'large', context: 'fork' }],
    ['context: fork\nmodel: large', { model: 'large', context: 'fork' }],
    ['context: fork', { context: 'fork' }],
  ])('%j is accepted', (header, metadata) => {
    expect(metadataOf(decodeHeader(header, profile))).toStrictEqual(metadata);
  });

  test.each([
    ['a model alone is refused at its value', 'name: a\nmodel: large', ['3:8 invalid-value model']],
    ['a nested context does not count', 'model: large\nnote: {context: fork}', ['2:8 invalid-value model']],
    [
      'the rule runs beside other failures, in source order',
      'name: 1\nmodel: large\nloop: 2',
      ['2:7 invalid-type name', '3:8 invalid-value model', '4:7 invalid-type loop'],
    ],
    ['it is quiet about a wrong context', 'model: large\ncontext: inline', ['3:10 invalid-value context']],
    ['it is quiet about a null context', 'model: large\ncontext: ~', ['3:10 invalid-type context']],
    ['it is quiet about a wrong model', 'model: 4', ['2:8 invalid-type model']],
    ['it is quiet about an empty model', 'model: ""', ['2:8 invalid-value model']],
  ])('%s', (_, header, faults) => {
    expect(faultsOf(decodeHeader(header, profile))).toEqual(faults);
  });
});

test.each(['agent', 'claude-skill', 'claude-agent'])('in %s a model needs no fork', (profile) => {
  expect(metadataOf(decodeHeader('name: a\ndescription: b\nmodel: large', profile)).model).toBe('large');
});
