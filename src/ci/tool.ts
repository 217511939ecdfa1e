// The address from which a workflow installs this tool.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** No part of it can hold a character that means something in YAML or in a shell. */
export interface Tool {
  readonly host: string;
  /** `OWNER/REPO`. */
  readonly repository: string;
  readonly commit: string;
}

const REPOSITORY = String.raw`(?<repository>\w[\w.-]*(?:/\w[\w.-]*?)+)`;
const COMMIT = '(?<commit>[0-9a-f]{40}|[0-9a-f]{64})';
const SHORTHAND = new RegExp(`^${REPOSITORY}@${COMMIT}$`);
const GIT_URL = new RegExp(
  String.raw`^git\+(?:https|ssh)://(?:[^@/]*@)?(?<host>git(?:hub|lab)\.com)/${REPOSITORY}(?:\.git)?#${COMMIT}$`,
);

/** Reads `OWNER/REPO@COMMIT`, which lies on `defaultHost`, or a git URL as npm takes it. */
export function parseTool(address: string, defaultHost: string): Tool | undefined {
  const {
    host = defaultHost,
    repository,
    commit,
  } = (SHORTHAND.exec(address) ?? GIT_URL.exec(address))?.groups ?? {};
  if (!repository || !commit) return undefined;
  // Only GitLab has groups within groups.
  return host === 'github.com' && repository.split('/').length > 2 ? undefined : { host, repository, commit };
}

/** Where npm fetched this copy from, by the record that it keeps in `node_modules`. A global install has none. */
export function installedFrom(): string | undefined {
  // This path works from src/ci/ and, once bundled, from dist/cli/.
  const folder = fileURLToPath(new URL('../..', import.meta.url));
  try {
    const { packages } = JSON.parse(readFileSync(join(dirname(folder), '.package-lock.json'), 'utf8'));
    return String(packages[`node_modules/${basename(folder)}`].resolved);
  } catch {
    return undefined;
  }
}
