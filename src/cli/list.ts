import { cut, type Quote, withValues } from '../authority/words.js';
import { type Inventory, type Listed, takeInventory } from '../check/inventory.js';
import { printable } from '../core/diagnostics/format.js';
import { plural } from '../core/diagnostics/wording.js';
import { openProject, type ProjectRequest } from '../workspace/project.js';
import { EXIT, printJson, printNote, printText } from './output.js';
import { colors } from './report/colors.js';
import { code, table } from './report/markdown.js';

export interface ListOptions extends Pick<ProjectRequest, 'preset' | 'profile' | 'config'> {
  readonly format: 'text' | 'json' | 'markdown';
  readonly tool?: string;
}

const REFUSED = 'It has an error, so what it may do is not known. Run check.';

export function list(paths: readonly string[], options: ListOptions): number {
  const project = openProject({ ...options, cwd: process.cwd(), paths });
  const inventory = takeInventory(project, options.tool);
  for (const { source, remark } of project.notes) printNote(source, remark);

  if (options.format === 'json') {
    printJson({ ...inventory, definitions: inventory.definitions.map(({ abilities: _, ...rest }) => rest) });
  } else printText(options.format === 'text' ? asText(inventory) : asMarkdown(inventory));
  return EXIT.ok;
}

function asText(inventory: Inventory): string[] {
  return [
    ...inventory.definitions.flatMap((listed) => [
      `${colors.bold(printable(listed.path))} ${colors.dim(printable(`[${listed.profile}]`))} ${printable(cut(listed.name))}`,
      ...abilityLines(listed, printable).map((line) => `  ${line}`),
    ]),
    ...inventory.refused.flatMap(({ path }) => [
      `${colors.bold(printable(path))} ${colors.red('refused')}`,
      `  ${REFUSED}`,
    ]),
    '',
    colors.bold(tally(inventory)),
  ];
}

function asMarkdown(inventory: Inventory): string[] {
  const rows = [
    ...inventory.refused.map(({ path }) => [code(path), '', '**refused**', REFUSED]),
    ...inventory.definitions.map((listed) => [
      code(listed.path),
      code(listed.name),
      code(listed.profile),
      abilityLines(listed, code).join('; '),
    ]),
  ];
  return [tally(inventory), ...table(['File', 'Name', 'Profile', 'Authority'], rows)];
}

function abilityLines({ abilities }: Listed, quote: Quote): string[] {
  return abilities.map(({ field, how, effect, added, after = added }) =>
    [field === undefined ? '' : `${quote(field)}:`, how, withValues({ effect, after }, quote)]
      .filter(Boolean)
      .join(' '),
  );
}

function tally({ definitions, refused }: Inventory): string {
  return `${plural(definitions.length, 'definition')}, ${refused.length} refused.`;
}
