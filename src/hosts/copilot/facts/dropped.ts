// What the facts about Copilot's skills and agents have in common.
import { childPath, nameOf } from '../../../core/file-tree.js';
import type { Node } from '../../../core/header/tree.js';
import { respelling } from '../../../core/near-miss/tool-lists.js';
import type { Check, When } from '../../fact.js';
import { NOT_LOADED } from '../../mistakes.js';
import { atFile, atValue } from '../../places.js';
import { CLI, isReadByCli } from '../programs.js';

/** For a file that Copilot CLI drops. VS Code loads it, so it is only a warning. */
export function droppedByCli({ when, message, remedy }: Pick<Check, 'when' | 'message' | 'remedy'>): Check {
  const inCli: When = (reading) => (isReadByCli(reading) ? when(reading) : []);
  return { ...NOT_LOADED, effect: 'may-lose-file', program: CLI, when: inCli, message, remedy };
}

export function isText(node: Node): boolean {
  return node.kind === 'scalar' && typeof node.value === 'string';
}

export const NOT_TEXT = droppedByCli({
  when: atValue(
    ['name', 'description', 'model'],
    (node, { fields }, key) =>
      fields.has(key) &&
      node.kind === 'scalar' &&
      !isText(node) && { message: `YAML does not read "${key}" as text.` },
  ),
  message: 'YAML reads a name, a description or a model as a number or a flag.',
  remedy: 'Put it in quotes.',
});

/** A repository of dotfiles has `.copilot` too, but no `.github` with files for Copilot beside it. */
export const IN_PROJECTS_COPILOT_FOLDER = droppedByCli({
  when: atFile(
    ({ tree, role: { home, project = '' } }) =>
      nameOf(home?.folder ?? '') === '.copilot' &&
      project !== tree?.userHome &&
      ['agents', 'skills', 'copilot-instructions.md'].some(
        (name) => tree?.resolve(childPath(project, `.github/${name}`)).kind !== 'unknown',
      ),
  ),
  message: '.copilot is read only in the home folder, not in a project.',
  remedy: 'Move the file to .github.',
});

export const FLAG_IN_CAPITALS: Check = {
  code: 'host-misreads',
  effect: 'loses-restriction',
  when: ({ source, fields, values }) =>
    source.root.pairs.flatMap(({ key, value }) => {
      const authority = fields.get(key)?.meaning.authority;
      if (authority?.kind !== 'switch' || values[key] !== authority.restrictsWhen) return [];
      const meant = String(authority.restrictsWhen);
      if (value.kind !== 'scalar' || value.text === meant) return [];
      return {
        at: value,
        field: key,
        expected: `${meant}, in lower case`,
        message: `VS Code does not take this spelling of ${meant}, so there "${key}" restricts nothing.`,
        remedy: `Write ${meant}, in lower case.`,
        suggestion: respelling(value, meant),
      };
    }),
  message: 'VS Code takes a flag only in lower case.',
  remedy: 'Write it in lower case.',
};
