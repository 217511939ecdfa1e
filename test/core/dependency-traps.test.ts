// What yaml and Parsimmon would do if they were used as they come. Those that need a process of their
// own are in process.test.ts.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { buildYaml } from '../../src/core/header/yaml/build.mjs';
import { YAMLMap } from '../../src/core/header/yaml/patched.js';
import { decodeFile, decodeHeader, faultsOf, metadataOf, onlyDiagnosticOf } from './helpers.js';

describe('yaml', () => {
  test.each([
    [
      'drops the line after an explicit key',
      'name: a\n? "x"\n  disallowedTools: Bash',
      '3:1 unsupported-yaml',
    ],
    ['merges through a tag', '!!merge x: {tools: Bash}', '2:1 unsupported-yaml'],
    ['builds a Set', 'a: !!set {b, c}', '2:4 unsupported-yaml'],
    ['builds a buffer', 'a: !!binary aGk=', '2:4 unsupported-yaml'],
    ['builds a Date', 'a: !!timestamp 2026-01-31', '2:4 unsupported-yaml'],
    ['builds a list of pairs, which are no nodes', 'a: !!omap\n  - b: 1', '2:4 unsupported-yaml'],
    ['takes << without a word', '<<: {tools: Bash}', '2:1 alias-or-merge-forbidden'],
    ['takes an undefined alias', 'a: *nowhere', '2:4 alias-or-merge-forbidden'],
    ['loses a word to an anchor', 'name: &foo bar', '2:7 unsupported-yaml'],
    ['hides a key behind a lone CR', 'a: 1 # c\rtools: Bash', '2:9 unsupported-yaml'],
    ['makes a key with a BOM unowned', 'a: 1\ndisallowed\uFEFFTools: Bash', '3:11 unsupported-yaml'],
    ['drops a second document', 'name: a\n--- \ntools: Bash', '3:1 unsupported-yaml'],
    ['drops what follows a document end', 'name: a\n...\ntools: Bash', '3:1 unsupported-yaml'],
    ['lets a directive turn yes into true', '%YAML 1.1\n--- \na: yes', '2:1 unsupported-yaml'],
    ['tells 1 from "1"', '1: a\n"1": b', '3:1 duplicate-key'],
    ['misplaces a duplicate after an empty value', 'a:\na: 2', '3:1 duplicate-key'],
    ['gives {a} no value node', '{name}', '2:6 invalid-type name'],
  ])('%s', (_, header, fault) => {
    expect(faultsOf(decodeHeader(header, 'agent'))).toEqual([fault]);
  });

  test('quotes the input in its messages', () => {
    const { expected, hint } = onlyDiagnosticOf(decodeHeader('name: |SECRET'));
    expect(`${expected} ${hint}`).not.toContain('SECRET');
  });

  test.each(['name: [a', 'name: {a'])('ends a range past the input %j', (header) => {
    const diagnostic = onlyDiagnosticOf(decodeHeader(header));
    expect(diagnostic).toMatchObject({ code: 'yaml-syntax', endLine: 3, endColumn: 1 });
  });

  test.each(['-.-', '..-', '--.'])('takes the key %s for a document marker', (key) => {
    expect(metadataOf(decodeHeader(`name: a\n${key} b: c\ntools: Bash`, 'agent')).tools).toEqual(['Bash']);
  });

  test.each(['--- \n', '--- '])('overflows the stack on many of %j', (marker) => {
    const header = marker.repeat(65_000 / marker.length);
    expect(onlyDiagnosticOf(decodeHeader(header)).code).toBe('limit-exceeded');
  });

  test.each([
    ['gone', { find: 'text that yaml does not hold', replace: '' }],
    ['ambiguous', { find: 'this.indentNext', replace: 'this.indentNext' }],
  ])('cannot be built with a patch whose place is %s', async (_, patch) => {
    await expect(buildYaml([patch])).rejects.toThrow(/A patch of yaml applies \d+ times, not 1/);
  });

  test('makes an error of every comma', () => {
    expect(onlyDiagnosticOf(decodeHeader(`a: [${','.repeat(65_000)}]`)).code).toBe('limit-exceeded');
    // Within the token limit, the parser's first error is the second comma.
    expect(faultsOf(decodeHeader(`a: [${','.repeat(19_000)}]`))).toEqual(['2:6 yaml-syntax']);
  });

  // Each call of `has` goes through all the keys so far.
  test.each(['a: 1\nb: 2\na: 3', '{a,\nb,\na}'])('compares each key with every other in %j', (header) => {
    const has = vi.spyOn(YAMLMap.prototype, 'has');
    onTestFinished(() => has.mockRestore());
    expect(faultsOf(decodeHeader(header))).toEqual(['4:1 duplicate-key']);
    expect(has).not.toHaveBeenCalled();
  });
});

describe('Parsimmon writes to Object.prototype when it fails on __proto__', () => {
  test.each([
    ['the whole file', () => decodeFile('__proto__').body, '__proto__'],
    ['a list', () => metadataOf(decodeHeader('tools: __proto__', 'agent')).tools, ['__proto__']],
    [
      'a deny-list',
      () => metadataOf(decodeHeader('disallowedTools: __proto__', 'agent')).disallowedTools,
      ['__proto__'],
    ],
    ['a glob', () => metadataOf(decodeHeader('paths: __proto__', 'claude-skill')).paths, ['__proto__']],
  ])('as %s', (_, decode, value) => {
    expect(decode()).toEqual(value);
    expect(Object.keys(Object.prototype)).toEqual([]);
  });
});
