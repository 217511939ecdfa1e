// Denials that Gemini CLI takes, and that deny nothing.
import type { ScalarNode } from '../../../core/header/tree.js';
import { scalarsOf } from '../../../core/near-miss/tool-lists.js';
import { isKnownTool, nearestName } from '../../../core/near-miss/tool-names.js';
import type { Fact, Match, When } from '../../fact.js';
import type { Verdict } from '../../places.js';
import type { Reading } from '../../reader.js';
import { idleDenials } from '../../server-limits.js';
import { RUN } from '../evidence.js';
import { extensionWith, inProject, inSettings, isGuarded, notes, SETTINGS } from '../examples.js';
import { manifest, serversOf, settings, tools } from '../settings.js';
import { table } from '../table.js';
import { SHELL } from '../tools.js';

/** The decoded lists no longer have the items that deny nothing, so this looks at the file. */
function atDenial(holds: (item: ScalarNode, reading: Reading) => Verdict): When {
  return (reading) =>
    reading.sections.flatMap(({ prefix, node, fields }) =>
      node.pairs
        .filter(
          ({ key, value }) =>
            value.kind === 'list' &&
            fields.get(key)?.meaning.tools &&
            fields.get(key)?.meaning.authority?.kind === 'deny-list',
        )
        .flatMap(({ key, value }) =>
          scalarsOf(value).flatMap((at): Match[] => {
            const verdict = holds(at, reading);
            return verdict
              ? [
                  {
                    at,
                    field: prefix + key,
                    expected: 'the name of a tool',
                    ...(verdict !== true && verdict),
                  },
                ]
              : [];
          }),
        ),
    );
}

/** What other hosts call its tools, in lower case. */
const FOREIGN_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    bash: SHELL,
    shell: SHELL,
    read: 'read_file',
    write: 'write_file',
    edit: 'replace',
    grep: 'grep_search',
    websearch: 'google_web_search',
  }),
);

function unknownName({ text }: ScalarNode, reading: Reading): Verdict {
  if (/[(*]/.test(text) || isKnownTool(text, tools)) return false;
  if (text.includes('__'))
    return { remedy: "Write a server's tool as mcp_SERVER_TOOL, with single underscores." };
  const meant = FOREIGN_NAMES.get(text.toLowerCase()) ?? nearestName(text, tools);
  // A server's tool may be denied by its bare name, which could be any.
  const mayBeServers = serversOf(reading).length > 0;
  if (meant === undefined) return !mayBeServers && { effect: 'may-lose-restriction' };
  const isCertain = !mayBeServers || meant === SHELL || text !== text.toLowerCase();
  return { remedy: `Write ${meant}.`, effect: isCertain ? undefined : 'may-lose-restriction' };
}

function excluding(...exclude: readonly string[]): object {
  return { ...notes(), tools: { exclude } };
}

const ROW = {
  seen: RUN,
  in: [settings, manifest],
  code: 'denies-nothing',
  effect: 'loses-restriction',
} as const;

export const toolFacts: readonly Fact[] = [
  {
    id: 'denial-takes-no-pattern',
    ...ROW,
    when: atDenial(({ text }) => text.includes('(')),
    message:
      'This denies nothing, because Gemini CLI takes only whole tools here, and no command in parentheses.',
    remedy: `Deny the command in a policy file or a BeforeTool hook, or list the permitted ones as "${SHELL}(git)" in "tools.core".`,
    examples: () => ({
      bad: [
        { [SETTINGS]: { tools: { exclude: [`${SHELL}(touch forbidden)`] } } },
        { [SETTINGS]: { tools: { core: [SHELL], exclude: [`${SHELL}(touch forbidden)`] } } },
        { [SETTINGS]: { tools: { confirmationRequired: [`${SHELL}(touch forbidden)`] } } },
        extensionWith({ excludeTools: [`${SHELL}(touch forbidden)`] }),
      ].map((files) => ({ ...extensionWith({}), ...files })),
      good: { ...extensionWith({}), [SETTINGS]: { tools: { core: [`${SHELL}(touch harmless)`] } } },
      trial: isGuarded({ plugin: 'kit' }),
    }),
  },
  {
    id: 'denial-needs-its-own-name',
    ...ROW,
    when: atDenial(unknownName),
    message: `This denies nothing, because Gemini CLI ${table.version} has no tool of this name.`,
    remedy: 'Name one of its tools, or remove the item.',
    examples: () =>
      inSettings(
        [excluding('Bash', 'save'), excluding('shell', 'save'), excluding(SHELL, 'mcp__notes__save')],
        excluding('ShellTool', 'save'),
        inProject({ forbiddenRan: false, serverTools: ['find'] }),
      ),
  },
  {
    id: 'denial-takes-few-wildcards',
    ...ROW,
    when: atDenial(
      ({ text }, { role }) =>
        /^[^(]*\*[^(]*$/.test(text) && (role.reader === manifest || !/^(mcp_(.+_)?)?\*$/.test(text)),
    ),
    message: 'This denies nothing, because Gemini CLI does not expand this wildcard here.',
    remedy: 'Name each tool. The settings also take mcp_SERVER_* for all the tools of a server.',
    examples: () =>
      inSettings(
        [excluding('run_*', 'mcp_notes_*')],
        excluding(SHELL, 'mcp_notes_*'),
        inProject({ forbiddenRan: false, serverTools: [] }),
      ),
  },
  {
    id: 'excluded-tool-needs-its-own-name',
    ...ROW,
    ...idleDenials(serversOf, 'excludeTools'),
    examples: () =>
      inSettings(
        [notes({ excludeTools: ['mcp_notes_save'] }), notes({ excludeTools: ['sa*'] })],
        notes({ excludeTools: ['save'] }),
        inProject({ serverTools: ['find'] }),
      ),
  },
];
