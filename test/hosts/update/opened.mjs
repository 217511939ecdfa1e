import { mapInner } from './types.mjs';

/** For a host whose schema forbids unknown keys, although the program ignores them. */
export function opened(type) {
  if (typeof type === 'string') return type;
  const { closed: _closed, ...open } = mapInner(type, opened);
  return open;
}
