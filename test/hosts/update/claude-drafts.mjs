// Claude Code publishes no types for a plugin's files. These drafts name the keys in its plugin reference, and
// `sharpen` has the host correct them: it finds the limits, what is forgiven, and the keys that a draft lacks.
import { anyOf } from './types.mjs';

const map = (required, optional = {}) => ({
  keys: { ...required, ...optional },
  required: Object.keys(required),
});
const all = (keys, type) => Object.fromEntries(keys.split(' ').map((key) => [key, type]));
const oneOrMore = (...types) => anyOf([...types, { list: anyOf(types) }]);
const strings = { list: 'string' };
const person = map({ name: 'string' }, all('email url', 'string'));

const options = {
  record: map(
    {
      type: { values: ['string', 'number', 'boolean', 'directory', 'file'] },
      ...all('title description', 'string'),
    },
    {
      ...all('required multiple sensitive', 'boolean'),
      ...all('min max', 'number'),
      default: anyOf(['string', 'number', 'boolean', strings]),
      options: { list: 'string', minItems: 1 },
    },
  ),
};

const languageServer = map(
  { command: 'string', extensionToLanguage: { record: 'string', keyPattern: '^\\.', minItems: 1 } },
  {
    args: strings,
    transport: { values: ['stdio', 'socket'] },
    env: { record: 'string' },
    ...all('initializationOptions settings', 'any'),
    workspaceFolder: 'string',
    ...all('startupTimeout shutdownTimeout requestTimeout maxRestarts', 'number'),
    ...all('restartOnCrash diagnostics', 'boolean'),
  },
);

const monitors = anyOf([
  'string',
  {
    list: map(all('name command description', 'string'), {
      when: { string: { pattern: '^(always$|on-skill-invoke:.)' } },
    }),
  },
]);

const command = map(
  {},
  { ...all('content source description argumentHint model', 'string'), allowedTools: strings },
);

const plugin = {
  ...all('$schema displayName version description homepage repository license types', 'string'),
  author: person,
  keywords: strings,
  ...all('metadata engines binaries settings', { record: 'any' }),
  defaultEnabled: 'boolean',
  dependencies: { list: anyOf(['string', map({ name: 'string' }, all('marketplace version', 'string'))]) },
  ...all('skills agents outputStyles themes workflows', oneOrMore('string')),
  commands: anyOf([oneOrMore('string'), { record: command }]),
  hooks: oneOrMore('string', '#hooks'),
  mcpServers: oneOrMore('string', { record: '#server' }),
  lspServers: oneOrMore('string', { record: languageServer }),
  monitors,
  experimental: map({}, { monitors, themes: oneOrMore('string') }),
  userConfig: options,
  channels: { list: map({ server: 'string' }, { displayName: 'string', userConfig: options }) },
};

/** `listed` is what the SDK declares for a plugin of a marketplace that stands inside the settings. */
export function pluginDrafts(listed) {
  const { name, source, strict, headers, headersHelper } = listed.keys;
  return {
    manifest: map({ name }, plugin),
    entry: map(
      { name, source: anyOf(['string', source]) },
      {
        ...plugin,
        strict,
        headers,
        headersHelper,
        category: 'string',
        tags: strings,
        relevance: { record: 'any' },
      },
    ),
    marketplace: map(
      { name, owner: person, plugins: { list: 'any' } },
      {
        ...all('$schema version description', 'string'),
        metadata: map({}, all('pluginRoot version description', 'string')),
        forceRemoveDeletedPlugins: 'boolean',
        allowCrossMarketplaceDependenciesOn: strings,
        renames: { record: anyOf(['string', 'null']) },
      },
    ),
  };
}
