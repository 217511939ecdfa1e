// A setting may hold keys that its host's table lacks. Their values may be secrets, so they are compared apart, and never shown.
import { type Shape, shapeOfItems, shapeUnder } from '../core/decoders/shape.js';
import type { Capability, Setting } from './capability.js';
import { programsBelowKeys } from './programs.js';
import { isMap } from './values.js';

export function splitOffUnknownKeys(setting: Setting, shape: Shape): Capability[] {
  const unknown: [path: string, value: unknown][] = [];
  const knownPart = (value: unknown, own: Shape, path: string): unknown => {
    if (Array.isArray(value))
      return value.map((item, index) => knownPart(item, shapeOfItems(own), `${path}/${index}`));
    if (!isMap(value)) return value;
    const entries = Object.entries(value).flatMap(([key, child]) => {
      const inner = shapeUnder(own, key);
      if (!inner) unknown.push([path, { [key]: child }]);
      return inner ? [[key, knownPart(child, inner, `${path}/${key}`)] as const] : [];
    });
    return Object.fromEntries(entries);
  };
  const known = knownPart(setting.value, shape, '');
  if (unknown.length === 0) return [setting];
  const [name, { field, at }] = [`${setting.name}.*`, setting];
  return [
    { ...setting, value: known },
    { kind: 'unknown', id: name, name, field, at, value: unknown, ...programsBelowKeys(unknown) },
  ];
}
