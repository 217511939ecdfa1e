// Follows a step's script into the repository's own shell scripts and package.json scripts.

import { posix } from 'node:path';
import * as D from '../core/decoders/index.js';
import { decodeJson } from '../core/json.js';
import { type CommandStep, MAX_CALLS, programOf, type StepContext, type Unread } from './pipeline.js';
import type { Repository } from './repository.js';
import { readScript, type Shell } from './shell.js';
import { mentionsTool } from './tool.js';

const SHELLS = ['bash', 'sh', 'source', '.'];
const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'];
const MANIFEST = D.struct({ scripts: D.record(D.string) });

export interface ScriptContext extends StepContext, Shell {
  /** The working folder, from the repository's root. */
  readonly folder: string;
}

interface Call {
  readonly text: string;
  readonly args: readonly string[];
  readonly file?: string;
}

export function readCommands(
  repository: Repository,
  script: string,
  outermost: ScriptContext,
): { steps: CommandStep[]; unread: Unread[] } {
  const unread: Unread[] = [];
  let count = 0;

  function follow({ text, args, file }: Call, outer: ScriptContext): CommandStep[] {
    if (++count > MAX_CALLS) return [];
    const { commands, isComplete, variables } = readScript(text, outer, args);
    // A script in another language matters only if it could run the tool or check something out.
    if (!isComplete && (mentionsTool(text) || /\b(?:git|gh) /.test(text))) {
      unread.push({ place: outer.place, expected: 'a script that parses as Bash', text });
    }
    const files = file ? [...outer.files, file] : outer.files;
    return commands.flatMap(({ words, isFailureIgnored }) => {
      const context = {
        ...outer,
        variables,
        files,
        isFailureIgnored: outer.isFailureIgnored || isFailureIgnored,
      };
      const call =
        shellScript(repository, words, outer.folder) ?? packageScript(repository, words, outer.folder);
      return [{ ...context, words }, ...(call && call.text !== text ? follow(call, context) : [])];
    });
  }

  const steps = follow({ text: script, args: [] }, outermost);
  if (count > MAX_CALLS) {
    unread.push({
      place: outermost.place,
      expected: `at most ${MAX_CALLS} calls of scripts`,
      text: script,
    });
  }
  return { steps, unread };
}

/** `./ci/gate.sh`, `bash ci/gate.sh` or `sh -c '...'`. */
function shellScript(repository: Repository, words: readonly string[], folder: string): Call | undefined {
  const hasShell = SHELLS.includes(programOf(words));
  const index = hasShell ? words.findIndex((word, at) => at > 0 && !/^-|^pipefail$/.test(word)) : 0;
  const [operand = '', ...args] = words.slice(index);
  if (hasShell && /^-[a-z]*c$/.test(words[index - 1] ?? '')) return { text: operand, args: args.slice(1) };
  if (!hasShell && !operand.includes('/')) return undefined;

  const file = posix.join(folder, operand);
  const text = repository.textOf(file);
  if (text === undefined) return undefined;
  return hasShell || file.endsWith('.sh') || /^#!.*\b(?:ba)?sh\b/.test(text)
    ? { text, args, file }
    : undefined;
}

/** `npm run gate -- --base main`, or `yarn gate`. */
function packageScript(repository: Repository, words: readonly string[], folder: string): Call | undefined {
  if (!PACKAGE_MANAGERS.includes(programOf(words))) return undefined;
  const index = words.findIndex((word, at) => at > 0 && !/^-|^run(?:-script)?$/.test(word));
  const [name = '', ...args] = words.slice(index).filter((word) => word !== '--');
  const isRun = words.slice(0, index).some((word) => word.startsWith('run'));
  if (!isRun && (programOf(words) === 'npm' ? name !== 'test' : name === 'install')) return undefined;

  const file = posix.join(folder, 'package.json');
  const manifest = decodeJson(file, repository.read(file), MANIFEST, 'invalid-value');
  const scripts = (manifest.ok && manifest.value.scripts) || {};
  return Object.hasOwn(scripts, name) ? { text: `${scripts[name]} "$@"`, args, file } : undefined;
}
