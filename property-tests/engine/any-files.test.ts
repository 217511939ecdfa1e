import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkFiles, compareFiles, listAuthority } from '../../src/index.js';
import { check } from '../settings.js';

const oneOf = (words) => fc.constantFrom(...words.trim().split(/\s+/));

const folder = fc.oneof(
  fc.constant(''),
  oneOf('p/ .claude/ .agents/ .github/ .opencode/ .gemini/ .cursor/ .codex/ .vscode/ p/.claude/'),
);
const file = oneOf(`
  agents/a.md agents/a.agent.md commands/c.md skills/s/SKILL.md skills/s/agents/openai.yaml settings.json .mcp.json
  hooks/hooks.json .claude-plugin/plugin.json .claude-plugin/marketplace.json .codex-plugin/plugin.json plugin.json
  gemini-extension.json config.toml opencode.json guard.sh .gitattributes workflows/ci.yml`);
const oddName = fc.oneof(
  oneOf('. .. / \\ __proto__ constructor .git .claude ſ \0 C:'),
  fc.string({ unit: 'binary' }),
);
const path = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(folder, file).map((parts) => parts.join('')) },
  {
    weight: 1,
    arbitrary: fc.array(fc.oneof(oddName, file), { maxLength: 4 }).map((names) => names.join('/')),
  },
);

/** Real keys, in any place and with any value, reach far more code than random text does. */
const key = oneOf(`
  name description tools allowed-tools disallowedTools permission permissions permissionMode allow deny ask model agent
  skills context hooks PreToolUse Stop matcher type command args url env mcpServers mcp-servers plugins source commands
  agents content policy statusLine sandbox dependencies metadata disable-model-invocation __proto__ constructor *`);
const leaf = fc.oneof(
  oneOf(
    'Bash Read( * command fork deny ./ ./p ../.. ./guard.sh "$CLAUDE_PLUGIN_ROOT/guard.sh $( !`a` --- __proto__',
  ),
  fc.constantFrom(null, true, false, 0, -1, 1e308, ''),
  fc.string({ unit: 'binary' }),
);
const mapOf = (value) => fc.array(fc.tuple(key, value), { maxLength: 4 }).map(Object.fromEntries);
const nested = (depth) =>
  depth === 0
    ? leaf
    : fc.oneof(leaf, fc.array(nested(depth - 1), { maxLength: 2 }), mapOf(nested(depth - 1)));

const asHeader = (map) =>
  `---\n${Object.entries(map)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}\n`)
    .join('')}---\n!\`sh guard.sh\`\n`;
const sound = (name) => mapOf(nested(5)).map(name.endsWith('.md') ? asHeader : (map) => JSON.stringify(map));
const content = (name) =>
  fc.oneof(
    { weight: 6, arbitrary: sound(name) },
    {
      weight: 2,
      arbitrary: fc
        .tuple(sound(name), fc.nat(60), oddName)
        .map(([text, at, odd]) => text.slice(0, at) + odd + text.slice(at + 1)),
    },
    { weight: 1, arbitrary: fc.uint8Array() },
  );
const files = fc
  .array(
    path.chain((name) => fc.tuple(fc.constant(name), content(name))),
    { maxLength: 8 },
  )
  .map((entries) => new Map(entries));

test('no content or path makes the engine throw, and its results are plain data', () => {
  const seen = { codes: new Set(), kinds: new Set(), verdicts: new Set() };
  check(
    fc.property(
      files,
      files,
      oneOf('auto claude claude,copilot,codex,opencode,gemini,cursor robota'),
      (before, more, preset) => {
        const after = new Map([...before, ...more]);
        const results = [
          checkFiles(after, { preset }),
          listAuthority(after, { preset }),
          compareFiles(before, after, { preset }),
        ];
        expect(JSON.parse(JSON.stringify(results))).toEqual(results);

        const [{ findings }, { capabilities }, { verdict }] = results;
        for (const { code } of findings) seen.codes.add(code);
        for (const { kind } of capabilities) seen.kinds.add(kind);
        seen.verdicts.add(verdict);
      },
    ),
  );
  expect(seen.codes.size).toBeGreaterThan(12);
  expect(seen.kinds.size).toBeGreaterThan(5);
  expect(seen.verdicts.size).toBe(3);
});
