import { basename, join, resolve } from 'node:path';
import { MAX_JSON_BYTES } from '../core/file-limits.js';
import { decodeJson, type JsonResult } from '../core/json.js';
import { BUNDLE_FORMAT, BUNDLE_MANIFEST, type BundleDeclaration } from '../hosts/bundles.js';
import type { Kind } from '../hosts/host.js';
import { rootsOfPlugin } from '../hosts/plugin-roots.js';
import type { FileSystem } from '../trees/file-system.js';
import { type AllowedFolders, isMissing, resolveTarget } from '../trees/places.js';
import { readBounded } from '../trees/read.js';
import type { Root } from './discover.js';

export interface Contents {
  readonly name: string;
  /** Highest priority first. */
  readonly roots: readonly (Root & { readonly kind: Kind })[];
}

/** What a bundle is called and where its definitions lie, by its manifest if it has one. */
export function contentsOf(bundle: string, allowed: AllowedFolders, fs: FileSystem): JsonResult<Contents> {
  const manifest = join(bundle, BUNDLE_MANIFEST.path);
  const read = readManifest(manifest, bundle, allowed, fs);
  if (!read.ok) return read;

  const declarations = read.value;
  const files = rootsOfPlugin(BUNDLE_FORMAT, declarations, (path) => !isMissing(join(bundle, path), fs))
    .filter(({ replaced }) => !replaced)
    .map(({ kind, path, name, declared, lastResort }) => ({
      kind,
      path: join(bundle, path),
      name,
      declared: declared || lastResort,
    }));
  const inline = declarations.flatMap(({ inline }) =>
    inline.map((each) => ({ ...each, path: manifest, declared: true })),
  );
  return {
    ok: true,
    value: {
      name: declarations[0]?.name ?? basename(resolve(bundle)),
      roots: [...files, ...inline].map((root) => ({
        ...root,
        layout: root.kind === 'skill' ? 'skills' : 'commands',
      })),
    },
  };
}

function readManifest(
  path: string,
  bundle: string,
  allowed: AllowedFolders,
  fs: FileSystem,
): JsonResult<readonly BundleDeclaration[]> {
  if (isMissing(path, fs)) return { ok: true, value: [] };
  const leadsOutside = (declared: string): boolean => {
    const target = resolveTarget(join(bundle, declared), fs);
    return target.ok && !allowed.confine(target).ok;
  };
  const target = allowed.confine(resolveTarget(path, fs));
  const content = target.ok ? readBounded(target.value.real, MAX_JSON_BYTES, fs) : target;
  return decodeJson(path, content, BUNDLE_MANIFEST.reader(leadsOutside), 'invalid-manifest');
}
