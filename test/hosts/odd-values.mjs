// Puts odd values under every key of Claude Code's settings, manifests and servers, and holds our word on whether
// the host drops the file against the host. The keys come from our table, and the verdicts from real loads.
import { mkdirSync } from 'node:fs';
import { checkFiles } from '../../dist/index.js';
import table from '../../src/hosts/claude/generated.json' with { type: 'json' };
import { CLAUDE } from './hosts.mjs';
import { installed, NotRun } from './sandbox.mjs';
import { variantsOf } from './update/samples.mjs';
import { expand } from './update/types.mjs';

/** None of these is among the values from which `hosts:update` makes the table, but for `null` and the empty ones. */
const VALUES = [
  null,
  false,
  -3,
  0,
  2.5,
  8080,
  '',
  '8080',
  'true',
  'main',
  'a b-c',
  './x',
  [],
  ['x'],
  [1],
  [{}],
  {},
  { a: 'b' },
];

const MARKETPLACE = '.claude-plugin/marketplace.json';
const OWNER = { name: 'team', owner: { name: 'Team' } };

/** By type: a plain file, where it lies, and what a finding says if the host drops it. */
export const KINDS = {
  settings: {
    plain: {},
    files: (value) => ({ '.claude/settings.json': value }),
    says: 'the whole file is ignored',
  },
  manifest: {
    plain: { name: 'kit' },
    files: (value) => ({ '.claude-plugin/plugin.json': value }),
    says: 'nothing of the plugin loads',
  },
  marketplace: {
    plain: { ...OWNER, plugins: [] },
    files: (value) => ({ [MARKETPLACE]: value }),
    says: 'the marketplace cannot be added',
  },
  entry: {
    plain: { name: 'kit', source: { source: 'github', repo: 'team/kit' } },
    // The host looks for a source's folder only when it installs the plugin.
    files: (value) => ({ [MARKETPLACE]: { ...OWNER, plugins: [value] }, 'x/notes.json': {} }),
    says: 'this plugin cannot be installed',
  },
  server: {
    files: (value) => ({ '.mcp.json': { mcpServers: { notes: value } } }),
    says: 'this server does not start',
  },
};

export const oddValues = {
  name: 'odd-values',
  subject: { ...CLAUDE, reader: 'claude-odd-values' },
  judge: judgeOddValues,
};

function judgeOddValues({ subject, project, readAll }) {
  mkdirSync(project, { recursive: true });
  const sdkModules = installed(subject.sdk);
  const variants = Object.entries(KINDS).map(([kind, { plain }]) => [kind, variantsIn(kind, plain)]);
  const answers = readAll(
    Object.fromEntries(
      variants.map(([kind, all]) => [kind, { sdkModules, files: all.map(({ value }) => value) }]),
    ),
  );
  return variants.map(([kind, all]) => {
    const cases = all.map((variant, index) => caseOf(kind, variant, answers[kind][index]));
    const dropped = cases.filter(({ isDropped }) => isDropped).length;
    if (dropped === 0 || dropped === cases.length)
      throw new NotRun(`The reader sees no difference between the ${kind} files.`);
    return { words: `we say that it drops a ${kind} just where it does, which is ${dropped} times`, cases };
  });
}

/** Each distinct file once. */
export function variantsIn(kind, plain) {
  const all = variantsOf(expand(table.types, `#${kind}`), VALUES, plain);
  // The host offers an entry with a slash in its name, and refuses it only when it installs it, which we do not try.
  const decided = all.filter(({ value }) => kind !== 'entry' || value.name !== './x');
  return [...new Map(decided.map((variant) => [JSON.stringify(variant.value), variant])).values()];
}

function caseOf(kind, { path, value }, isLoaded) {
  const { files, says } = KINDS[kind];
  const texts = Object.entries(files(value)).map(([file, content]) => [file, JSON.stringify(content)]);
  const { findings } = checkFiles(Object.fromEntries(texts), { preset: 'claude' });
  const finding = findings.find(({ severity, message }) => severity === 'error' && message.includes(says));
  return {
    text: `${kind}${path}: ${JSON.stringify(value)}`,
    account: `The host ${isLoaded ? 'loads' : 'drops'} it. We: ${finding?.message ?? 'no such error'}`,
    isDropped: !isLoaded,
    fails: isLoaded === (finding !== undefined),
  };
}
