// The comparison on trees in memory that, like commits, can hold symlinks, modes and submodules.

import { fail, succeed } from '../../../src/core/diagnostics/fault.js';
import { tooLarge } from '../../../src/core/file-limits.js';
import { compareTrees } from '../../../src/engine/compare/trees.js';
import { configFromObject } from '../../../src/engine/config.js';
import { Policy } from '../../../src/engine/policy.js';
import { conclude, distinctItems } from '../../../src/report/changes/comparison.js';
import { itemsOf } from '../../../src/report/changes/items.js';
import { Snapshot } from '../../../src/trees/snapshot.js';
import { brief } from '../../support/engine.js';
import { md } from '../../support/tree.js';

export const json = JSON.stringify;
export const submodule = (commit) => ({ submodule: commit });

/** Text that starts with `#!` is executable, unless it is wrapped in this. */
export const notExecutable = (text) => ({ plain: text });

export const agent = (...lines) => md('name: a', 'description: b', ...lines);
export const skill = (...lines) => md('description: b', ...lines);
export const hooks = (command, event = 'SessionEnd') => ({
  [event]: [{ hooks: [{ type: 'command', command }] }],
});
export const marketplace = (...plugins) => json({ name: 'm', owner: { name: 'o' }, plugins });

export const MANIFEST = 'p/.claude-plugin/plugin.json';
export const MARKETPLACE = '.claude-plugin/marketplace.json';
export const SETTINGS = '.claude/settings.json';
export const PLUGIN = { [MANIFEST]: json({ name: 'p' }) };

/** A config that asks to see what adds no capability too. */
export const WATCHFUL = {
  rules: { 'definition-added': 'warning', 'definition-removed': 'warning', 'model-changed': 'warning' },
};

function leafOf(given) {
  if (typeof given === 'string') return [given.startsWith('#!') ? 'executable' : 'file', given];
  if (given.link) return ['link', given.link];
  return given.submodule ? ['opaque', given.submodule] : ['file', given.plain ?? given];
}

/** Each file's bytes are its ID. */
function snapshot(files) {
  const top = { kind: 'folder', entries: new Map() };
  for (const [path, given] of Object.entries(files)) {
    if (given === null) continue;
    const names = path.split('/');
    let folder = top;
    for (const name of names.slice(0, -1)) {
      if (!folder.entries.has(name)) folder.entries.set(name, { kind: 'folder', entries: new Map() });
      folder = folder.entries.get(name);
    }
    const [kind, content] = leafOf(given);
    const id = Buffer.from(content).toString('latin1');
    folder.entries.set(names.at(-1), { kind, id });
  }
  const read = (id, maxBytes) =>
    id.length > maxBytes ? fail(tooLarge(maxBytes)) : succeed(Buffer.from(id, 'latin1'));
  return new Snapshot(top, { read });
}

/** `changes` holds only what differs from `files`, and `null` removes a file. Messages have the files' values. */
export function judged(files, changes, config = {}) {
  const policy = new Policy(configFromObject(config), '/');
  const compared = compareTrees(snapshot(files), snapshot({ ...files, ...changes }), policy);
  const comparison = conclude(distinctItems(itemsOf(compared.files)), compared.unfollowed, 'everywhere');
  const messages = comparison.findings.map(({ message }) => message);
  return { ...comparison, found: brief(comparison.findings), messages };
}

export const PASS = { verdict: 'pass', found: [] };
export const review = (...found) => ({ verdict: 'review', found });
export const block = (...found) => ({ verdict: 'block', found });
export const unjudged = (...paths) => review(...paths.sort().map((path) => `${path} not-judged`));

/** A project with this value in every place that may hold a secret, misplaced and malformed ones included. */
export function withSecrets(secret) {
  const [env, headers] = [{ TOKEN: secret }, { TOKEN: secret }];
  const servers = {
    a: { command: 'a', env },
    b: { type: 'http', url: 'b', headers },
    c: { type: 'x', env: [secret] },
    d: { command: 'd', env: null, TOKEN: secret, [`KEY=${secret}`]: null },
    e: { type: 'http', url: 'e', headers: null, authorization: secret },
  };
  const http = {
    Stop: [
      {
        env,
        hooks: [
          { type: 'http', url: 'a', headers },
          { type: 'other', env },
        ],
      },
    ],
  };
  return {
    [SETTINGS]: json(
      { env, hooks: http, other: { env }, statusLine: { type: 'command', command: 'a', env } },
      null,
      2,
    ),
    '.mcp.json': json({ mcpServers: { ...servers, env } }),
    '.claude/agents/a.md': agent(
      `mcpServers: [${json(servers)}]`,
      `hooks: ${json({ headers })}`,
      `env: ${json(env)}`,
    ),
    [MANIFEST]: json({ name: 'p', mcpServers: servers, settings: { env } }),
    [MARKETPLACE]: marketplace({
      name: 'r',
      source: { source: 'url', url: 'a', headers },
      mcpServers: servers,
    }),
    'broken/.mcp.json': `{"mcpServers": {"a": {"env": "A": "a", "TOKEN": "${secret}"}}}`,
    'slipped/.mcp.json': json({ mcpServers: { env: null, TOKEN: secret } }),
    '.cursor/mcp.json': json({ mcpServers: servers }),
    'opencode.json': json({ mcp: { a: { environment: env } } }),
    '.codex/config.toml': `[mcp_servers.a.env]\nTOKEN = "${secret}"`,
    '.gemini/.env': `TOKEN=${secret}`,
  };
}
