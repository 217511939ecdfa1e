import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { CheckedFile } from '../../check/file.js';
import type { Finding } from '../../core/diagnostics/finding.js';
import { childPath, parentPath } from '../../engine/tree.js';

/** The findings under the paths that git knows: from the repository's root, and through no link. */
export function withRepositoryPaths(checked: readonly CheckedFile[], cwd: string): Finding[] {
  const root = repositoryAround(cwd) ?? cwd;
  return checked.flatMap(({ file, findings }) => {
    const source = posix.relative(root, file.fault ? file.path : file.real) || '.';
    return findings.map((finding) => ({ ...finding, source }));
  });
}

function repositoryAround(folder: string): string | undefined {
  if (existsSync(childPath(folder, '.git'))) return folder;
  const parent = parentPath(folder);
  return parent === folder ? undefined : repositoryAround(parent);
}
