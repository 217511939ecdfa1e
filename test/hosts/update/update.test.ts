// These need none of the makers' packages.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { fromDeclarations } from './from-declarations.mjs';
import { fromSchema } from './from-schema.mjs';
import { REFUSED, sharpen } from './sharpen.mjs';
import { committed, update } from './tables.mjs';
import { expand, namesWith, ShapeChanged } from './types.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'update-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const TYPE = {
  keys: { name: 'string', mode: { values: ['a', 'b'] }, on: 'boolean', env: { record: { list: 'number' } } },
  required: ['name'],
};

test('declarations give names and types, and no prose', () => {
  const file = join(scratch, 'a.d.ts');
  writeFileSync(
    file,
    `export interface Config { /** Prose. */ name: string; mode?: 'b' | 'a'; on?: boolean; env?: Record<string, number[]> }
     export interface Broken { a: import('absent').Type }`,
  );
  const typeOf = fromDeclarations(file);
  expect(typeOf('Config')).toEqual(TYPE);
  expect(() => typeOf('Renamed')).toThrow(ShapeChanged);
  expect(() => typeOf('Broken')).toThrow(ShapeChanged);
}, 30_000);

test('so does a JSON Schema', () => {
  const env = { type: 'object', additionalProperties: { type: 'array', items: { type: 'number' } } };
  const name = { type: 'string', description: 'Prose.' };
  const properties = {
    name,
    mode: { enum: ['b', 'a'] },
    on: { type: 'boolean' },
    env: { $ref: '#/$defs/env' },
  };
  expect(fromSchema({ properties, required: ['name'], $defs: { env } })).toEqual(TYPE);
  expect(() => fromSchema({ properties })).toThrow(ShapeChanged);
});

describe('a draft that is tried on a host', () => {
  const hints = { types: {}, words: ['hidden', 'other'], valuesOf: () => [] };
  const echoOf = (schema) => async (value) => schema.safeParse(value).data ?? REFUSED;

  test('gains its limits, what it forgives, and the keys that were left out', async () => {
    const host = z
      .looseObject({
        days: z.int().min(1).max(400),
        theme: z.string().optional().catch(undefined),
        flag: z.boolean().nullable(),
        link: z.url(),
        hidden: z.array(z.string()),
      })
      .partial();
    const draft = { keys: { days: 'number', theme: 'string', flag: 'boolean', link: 'string' } };
    expect((await sharpen(draft, echoOf(host), hints)).keys).toEqual({
      days: { number: { integer: true, minimum: 1, maximum: 400 } },
      theme: { forgiving: 'string' },
      flag: { anyOf: ['boolean', 'null'] },
      link: 'url',
      hidden: { list: 'string' },
    });
  });

  test.each([z.any(), z.never()])('fails if the host takes all files, or none', async (host) => {
    await expect(sharpen(TYPE, echoOf(host), hints)).rejects.toThrow(ShapeChanged);
  });
});

describe('an update', () => {
  const host = { preset: 'toy', version: '1' };
  const long = { keys: { ...TYPE.keys, inner: TYPE } };
  const sound = { names: { events: ['Start'] }, types: { config: { keys: { a: long, b: long } } } };

  async function folderWithTable() {
    const folder = mkdtempSync(join(scratch, 'host-'));
    await update({ host, extract: () => sound }, folder);
    return folder;
  }

  test('writes a repeated type once, and names what is new', async () => {
    const folder = await folderWithTable();
    const { types } = committed(folder);
    expect(types.config.keys).toEqual({ a: '#config.a', b: '#config.a' });
    expect(expand(types, '#config')).toEqual(sound.types.config);
    const extract = () => ({ ...sound, names: { events: ['Stop'] } });
    expect(await update({ host, extract }, folder)).toEqual({
      added: ['events: Stop'],
      gone: ['events: Start'],
    });
  });

  test.each([
    ['a list is gone', () => ({ ...sound, names: { events: namesWith(['Start'], undefined, 'events') } })],
    ['most keys are gone', () => ({ ...sound, types: { config: { record: 'any' } } })],
  ])('leaves the table alone if %s', async (_, extract) => {
    const folder = await folderWithTable();
    const saved = () => readFileSync(join(folder, 'generated.json'), 'utf8');
    const before = saved();
    await expect(update({ host, extract }, folder)).rejects.toThrow(ShapeChanged);
    expect(saved()).toBe(before);
  });
});
