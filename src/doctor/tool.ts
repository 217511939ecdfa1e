// Recognises this tool in a job: the steps that run it, and where the job gets it from.
import { posix } from 'node:path';
import { type ActionStep, type Job, programOf, type Step } from './pipeline.js';
import type { Repository } from './repository.js';

const NAME = /frontmatter-decoder/i;
const COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/i;
const ENDS_IN_COMMIT = /[#/=](?:[0-9a-f]{40}|[0-9a-f]{64})(?:\.tar\.gz|\.tgz|\.zip)?$/i;

/** The command, a package that provides it, or the file that a build makes. */
const EXECUTABLE =
  /(?:^|[/:])frontmatter-decoder(?:\.cmd|\.git)?(?:[@#].*|\/(?:archive|tar).*)?$|dist\/cli\/main\.cjs$/i;

/** A package by its version, its URL or GitHub's `owner/name`. */
const PACKAGE =
  /^(?:--package=)?(?:frontmatter-decoder@|git[+@]|(?:https?|ssh|git|github|gitlab):|\w[\w-]*\/[\w-]+(?:#|$))/i;

const PACKAGE_MANAGERS = ['npm', 'npx', 'pnpm', 'pnpx', 'yarn', 'bun', 'bunx'];
const LAUNCHERS = [...PACKAGE_MANAGERS, 'node', 'exec', 'env', 'command', 'sudo', 'timeout', 'corepack'];
const SUBCOMMANDS = ['gate', 'check', 'doctor', 'list', 'diff'];

export function mentionsTool(text: string): boolean {
  return NAME.test(text) || text.includes('dist/cli/main.cjs');
}

export function isToolAction(uses: string): boolean {
  return /\/frontmatter-decoder\/?(?:@|$)/i.test(uses);
}

export function isCheckout({ uses }: Pick<ActionStep, 'uses'>): boolean {
  return /\/[\w-]*checkout[\w-]*@/i.test(uses);
}

export function isCheckoutOfTool(step: ActionStep): boolean {
  return isCheckout(step) && NAME.test(step.inputs.repository ?? '');
}

/** The subcommand that a step runs, if it runs the tool. */
export function subcommandOf(step: Step, { steps }: Job): string | undefined {
  if ('uses' in step) {
    const isCheckedOut = steps
      .filter((each) => 'uses' in each)
      .filter(isCheckoutOfTool)
      .some(
        ({ inputs }) => step.uses.startsWith('./') && posix.relative(inputs.path ?? '.', step.uses) === '',
      );
    return isToolAction(step.uses) || isCheckedOut ? (step.inputs.command ?? 'check') : undefined;
  }
  const words = step.words.filter((word) => word !== '--');
  if (words.includes('--help') || words.includes('-h')) return undefined;
  const index = words.findIndex(
    (word, at) => EXECUTABLE.test(word) && SUBCOMMANDS.includes(words[at + 1] ?? ''),
  );
  return index === 0 || (index > 0 && LAUNCHERS.includes(programOf(words))) ? words[index + 1] : undefined;
}

/** Whether a step that runs the gate gives it a change to judge. In a job that the base branch defines, HEAD is that branch. */
export function judgesChange(step: Step): boolean {
  if ('uses' in step) return true;
  const given = (option: string): string | undefined =>
    new RegExp(`(?:^| )--${option}[ =](\\S+)`).exec(step.words.join(' '))?.[1];
  const [base, head = 'HEAD'] = [given('base'), given('head')];
  const hasBaseCheckedOut = step.triggers.every(({ definedBy }) => definedBy === 'base');
  return base !== head && !(head === 'HEAD' && hasBaseCheckedOut);
}

/** The steps that get the tool from anything but a commit, or that run it with no sign of where it comes from. */
export function unpinnedSteps(job: Job, repository: Repository): Step[] {
  const pins = job.steps.map((step) => ({ step, isPinned: pinOf(step, job) }));
  const hasInstall = pins.some(({ step, isPinned }) => isPinned !== undefined && !isRemoteAction(step));
  const unexplained =
    hasInstall || isPinnedByRepository(job, repository)
      ? undefined
      : job.steps.find((step) => !isRemoteAction(step) && subcommandOf(step, job));
  return pins
    .filter(({ step, isPinned }) => isPinned === false || step === unexplained)
    .map(({ step }) => step);
}

function isRemoteAction(step: Step): boolean {
  return 'uses' in step && isToolAction(step.uses) && !step.uses.startsWith('./');
}

/** Whether a step gets the tool at a commit. Undefined if it does not get the tool. */
function pinOf(step: Step, { steps }: Job): boolean | undefined {
  if ('uses' in step) {
    if (isRemoteAction(step)) return COMMIT.test(step.uses.split('@')[1] ?? '');
    return isCheckoutOfTool(step) ? COMMIT.test(step.inputs.ref ?? '') : undefined;
  }
  const { words } = step;
  const program = programOf(words);
  if (program === 'git' || program === 'gh') {
    const isClone = words.some((word) => ['clone', 'fetch', 'remote'].includes(word));
    if (!isClone || !words.some((word) => NAME.test(word) && PACKAGE.test(word))) return undefined;
    return steps.slice(steps.indexOf(step)).some(movesToCommit);
  }
  if (![...LAUNCHERS, 'curl', 'wget'].includes(program)) return undefined;
  const packages = words.filter((word, at) => {
    if (/^(?:--prefix|--dir|--cwd|-C)$/.test(words[at - 1] ?? '') || !NAME.test(word)) return false;
    return PACKAGE.test(word) || (word === 'frontmatter-decoder' && isInstall(words));
  });
  return packages.length > 0 ? packages.every((word) => ENDS_IN_COMMIT.test(word)) : undefined;
}

function movesToCommit(step: Step): boolean {
  if (!('words' in step) || programOf(step.words) !== 'git') return false;
  return step.words.some((word) => COMMIT.test(word.replace(/^--revision=/, '')));
}

function isInstall(words: readonly string[]): boolean {
  return words.some((word) => ['install', 'i', 'ci', 'add', 'dlx'].includes(word));
}

/** As a submodule, or as a dependency at a commit that the job installs. */
function isPinnedByRepository({ steps }: Job, repository: Repository): boolean {
  const commands = steps.flatMap((step) => ('words' in step ? [step.words] : []));
  const hasSubmodules =
    steps.some((step) => 'uses' in step && /^(?:true|recursive)$/.test(step.inputs.submodules ?? '')) ||
    commands.some((words) => words.includes('submodule'));
  if (hasSubmodules && NAME.test(repository.textOf('.gitmodules') ?? '')) return true;

  const installs = commands.some(
    (words) => PACKAGE_MANAGERS.includes(programOf(words)) && (words.length === 1 || isInstall(words)),
  );
  const dependency = /frontmatter-decoder(?:\.git)?#[0-9a-f]{40,64}"/;
  return (
    installs &&
    ['package.json', 'package-lock.json'].some((file) => dependency.test(repository.textOf(file) ?? ''))
  );
}
