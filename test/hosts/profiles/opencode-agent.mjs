import fc from 'fast-check';
import picomatch from 'picomatch';
import { linesOf, plain, someOf, surrounded } from '../files.mjs';
import { OPENCODE } from '../hosts.mjs';

const NAMES = ['*', 'bash', 'read', 'edit', 'grep', 'task', 'web*'];
const DEFAULTS = [
  ['*', 'allow'],
  ['question', 'deny'],
];

const switchOf = (tool) => (['write', 'patch'].includes(tool) ? 'edit' : tool);

/** A name in both maps has the place of the first and the value of the second. */
function rulesOf({ tools = {}, permission = {} }) {
  const switches = Object.entries(tools).map(([tool, isOn]) => [switchOf(tool), isOn ? 'allow' : 'deny']);
  const merged = { ...Object.fromEntries(switches), ...byPattern(permission) };
  return [...DEFAULTS, ...Object.entries(merged)].flatMap(([name, rule]) =>
    Object.entries(byPattern(rule)).map(([pattern, action]) => ({ name, pattern, action })),
  );
}

const byPattern = (rule) => (typeof rule === 'string' ? { '*': rule } : rule);

const entriesOf = (names, value) =>
  someOf(names).chain((chosen) =>
    fc.tuple(...chosen.map((name) => value(name).map((text) => `"${name}": ${text}`))),
  );
const flowMap = (entries) => `{ ${entries.join(', ')} }`;
const blockMap = (key) => (entries) => [`${key}:`, ...entries].join('\n  ');

const action = fc.constantFrom('allow', 'ask', 'deny');
const patterns = entriesOf(['*', 'git *', 'git push *', 'rm *'], () => action).map(flowMap);

export const opencodeAgent = {
  ...OPENCODE,
  profile: 'opencode-agent',
  path: (name) => `.opencode/agents/${name}.md`,
  trialTools: ['bash', 'edit', 'grep', 'read', 'task', 'webfetch', 'write'],

  expected(metadata, unrestricted) {
    if (metadata.disable) return null;
    const rules = rulesOf(metadata);
    const isOffered = (tool) => {
      const { pattern, action } = rules.findLast(({ name }) => picomatch.isMatch(switchOf(tool), name));
      return pattern !== '*' || action !== 'deny';
    };
    return [...unrestricted, 'question'].filter(isOffered).sort();
  },

  /** The host still offers a tool that is denied for `*` and then, again, for a narrower pattern. */
  usable(offered, metadata) {
    const isDeniedOutright = (tool) => {
      const rules = rulesOf(metadata).filter(({ name }) => picomatch.isMatch(switchOf(tool), name));
      const deciding = rules.slice(rules.findLastIndex(({ pattern }) => pattern === '*'));
      return deciding.length > 1 && deciding.every(({ action }) => action === 'deny');
    };
    return (offered ?? []).filter((tool) => !isDeniedOutright(tool));
  },

  written: [
    ...surrounded('permission:\n  bash: deny'),
    ...plain(
      'permission: deny',
      'permission: { "*": deny, bash: allow }',
      'permission: { bash: { "*": deny, "git *": allow } }',
      'permission: { webfetch: { "*": deny } }',
      'permission: Deny',
      'permission:',
      'tools: { "*": false, read: true }',
      'tools: { "web*": false, "b?sh": false }',
      'tools: { patch: False }',
      'tools: { bash: "false" }',
      'tools: { bash: no }',
      'tools: Bash',
      'color: red',
      'steps: 0',
      'disable: true',
    ),
    ...[
      'permission: { bash: deny, "*": allow }',
      'tools: { bash: false }\npermission: { "*": allow, bash: deny }',
      'permissions: { bash: deny }',
      'permission: { Bash: deny }',
      'tools: { Bash: false }',
      'permission:\n  bash: deny\n  bash: deny',
    ].map((header) => ({ header, meant: 'permission: { bash: deny }' })),
    ...[
      'permission: { write: deny }',
      'tools: { write: false, edit: true }',
      'tools: { apply_patch: false }',
    ].map((header) => ({ header, meant: 'permission: { edit: deny }' })),
    { header: 'permission:\n  *: deny', meant: 'permission: deny' },
  ],

  generated: linesOf(
    entriesOf([...NAMES, 'write', 'patch'], () => fc.boolean()).map(blockMap('tools')),
    entriesOf(NAMES, (name) => (name === 'bash' ? fc.oneof(action, patterns) : action)).map(
      blockMap('permission'),
    ),
  ).map((header) => ({ header })),
};
