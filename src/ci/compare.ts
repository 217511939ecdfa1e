// Compares a workflow with a recipe. What a workflow does cannot be decided in general, so every difference
// counts, apart from the few that are listed here.
import { type Result, succeed } from '../core/diagnostics/fault.js';
import { lineFinder } from '../core/diagnostics/locate.js';
import { parseHeader } from '../core/header/parse.js';
import { childOf, findPair, type MapNode, type Node, type ScalarNode } from '../core/header/tree.js';
import { type Blanks, fillRecipe, isPlainBranch, type Recipe } from './recipes.js';
import { parseTool } from './tool.js';

export interface Difference {
  readonly line: number;
  /** What the recipe has there, in words. It holds no text of the workflow's. */
  readonly expected: string;
}

/** Where a workflow may differ from its recipe, and what it may have there. `*` is any key or index. */
const FREE: Readonly<Record<string, (node: Node, original: Node | undefined) => boolean>> = {
  'jobs.*.runs-on': isRunner,
  'jobs.*.timeout-minutes': (node) => node.kind === 'scalar' && /^[1-9]\d*$/.test(node.text),
  'jobs.*.steps.*.uses': (node, original) =>
    isOtherVersion(node, original, /^(actions\/[\w-]+@)(v\d[\d.]*|[0-9a-f]{40})$/),
  '*.tags': isRunner,
  '*.timeout': (node) => node.kind === 'scalar' && /^[1-9][\d a-z]*$/.test(node.text),
  '*.image': (node, original) => isOtherVersion(node, original, /^(node:)[\w.-]+(@sha256:[0-9a-f]{64})?$/),
};

/** The keys at the top of a GitLab pipeline that reach into every job. The others are jobs, and are not judged. */
const GITLAB_GLOBALS =
  /^(default|stages|include|variables|workflow|image|services|cache|before_script|after_script)$/;

/** Gives `undefined` if the workflow is the recipe, with a tool and a branch of its own. */
export function firstDifference(text: string, recipe: Recipe): Difference | undefined {
  const lineAt = lineFinder(text);
  const workflow = parseDocuments(text);
  if (!workflow.ok) {
    const [{ at, expected }] = workflow.faults;
    return { line: lineAt(at?.start ?? 0), expected };
  }
  const original = parseDocuments(fillRecipe(recipe, blanksIn(workflow.value, recipe)));
  if (!original.ok) throw new Error('A recipe is not valid YAML');

  function* differences(
    node: Node,
    wanted: Node,
    path: readonly string[],
    line: number,
  ): Generator<Difference> {
    const place = path.join('.') || 'the file';
    if (isFree(path, node, wanted)) return;
    if (node.kind === 'map' && wanted.kind === 'map') {
      for (const { key, keyAt, value } of node.pairs) {
        const [other, inner, keyLine] = [childOf(wanted, key), [...path, key], lineAt(keyAt.start)];
        if (other) yield* differences(value, other, inner, keyLine);
        else if (!mayBeAdded(inner, value, recipe))
          yield { line: keyLine, expected: `no such key in ${place}` };
      }
      for (const { key } of wanted.pairs)
        if (!findPair(node, key)) yield { line, expected: `the key "${key}" in ${place}` };
    } else if (node.kind === 'list' && wanted.kind === 'list') {
      for (const [index, item] of node.items.entries()) {
        const other = wanted.items[index];
        if (other) yield* differences(item, other, [...path, String(index)], lineAt(item.start));
        else yield { line: lineAt(item.start), expected: `no more items in ${place}` };
      }
      if (node.items.length < wanted.items.length) yield { line, expected: `more items in ${place}` };
    } else if (node.kind === 'scalar' && wanted.kind === 'scalar') {
      // A placeholder is still there if the workflow does not pin the tool to a commit.
      if (wanted.text.includes('FULL_COMMIT_ID'))
        yield { line, expected: `this tool, pinned to a full commit ID, at ${place}` };
      else if (node.value !== wanted.value) yield inScalar(node, wanted, place);
    } else
      yield { line, expected: `${wanted.kind === 'scalar' ? 'one value' : `a ${wanted.kind}`} at ${place}` };
  }

  /** A script is one value of many lines, so this finds the line. */
  function inScalar(node: ScalarNode, wanted: ScalarNode, place: string): Difference {
    const [lines, wantedLines] = [node.text.split('\n'), wanted.text.split('\n')];
    const index = Math.max(
      0,
      wantedLines.findIndex((line, at) => line !== lines[at]),
    );
    const line = lineAt(node.start) + (text[node.start] === '|' ? index + 1 : 0);
    const content = wantedLines[index]?.trim();
    return { line, expected: `${content ? `\`${content}\`` : 'nothing more'} at ${place}` };
  }

  if (workflow.value.length !== original.value.length)
    return { line: 1, expected: original.value.length > 1 ? 'the "spec" above a --- line' : 'one document' };
  for (const [index, wanted] of original.value.entries())
    for (const difference of differences(workflow.value[index] ?? wanted, wanted, [], 1)) return difference;
  return undefined;
}

/** GitLab's inputs stand in a document of their own. */
function parseDocuments(text: string): Result<MapNode[]> {
  const documents: MapNode[] = [];
  let start = 0;
  for (const yaml of text.split(/(?<=^|\n)---\n/)) {
    const parsed = parseHeader(text, { start, end: start + yaml.length }, new Set());
    start += yaml.length + '---\n'.length;
    if (!parsed.ok) return parsed;
    if (parsed.value.pairs.length > 0) documents.push(parsed.value);
  }
  return succeed(documents);
}

/** The tool and the branch that a workflow names first. The comparison then holds it to them everywhere. */
function blanksIn(documents: readonly MapNode[], { forge, isProtected }: Recipe): Blanks {
  const textAt = (path: string): string => {
    const node = path
      .split('.')
      .reduce<Node | undefined>((at, key) => at && childOf(at, key), documents.at(-1));
    return node?.kind === 'scalar' ? node.text : '';
  };
  const toolPath = {
    github: isProtected ? 'jobs.judge.steps.1.env.TOOL' : 'jobs.frontmatter.steps.1.uses',
    gitlab: `${isProtected ? 'authority-gate' : 'frontmatter-decoder'}.variables.TOOL`,
  }[forge];
  const branch = textAt('on.pull_request_target.branches.0');
  return {
    tool: parseTool(textAt(toolPath), `${forge}.com`),
    branch: isPlainBranch(branch) ? branch : undefined,
  };
}

function isFree(path: readonly string[], node: Node, original?: Node): boolean {
  return Object.entries(FREE).some(([pattern, isAllowed]) => {
    const keys = pattern.split('.');
    const isThere =
      keys.length === path.length && keys.every((key, index) => key === '*' || key === path[index]);
    return isThere && isAllowed(node, original);
  });
}

function mayBeAdded(path: readonly string[], node: Node, { forge, isProtected }: Recipe): boolean {
  if (forge === 'github') return false;
  const [key = '', inner] = path;
  if (inner === undefined) return !(isProtected && GITLAB_GLOBALS.test(key));
  return key !== 'spec' && inner === 'tags' && isFree(path, node);
}

/** Labels, or a group. An expression could let the change choose its own runner. */
function isRunner(node: Node): boolean {
  if (node.kind === 'scalar') return /^[\w .-]+$/.test(node.text);
  const parts = node.kind === 'list' ? node.items : node.pairs.map(({ value }) => value);
  return parts.length > 0 && parts.every(isRunner);
}

/** The pattern's first group is the name, which must stay. */
function isOtherVersion(node: Node, original: Node | undefined, pattern: RegExp): boolean {
  const [name, originalName] = [node, original].map((each) =>
    each?.kind === 'scalar' ? pattern.exec(each.text)?.[1] : undefined,
  );
  return name !== undefined && name === originalName;
}
