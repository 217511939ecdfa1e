// What doctor knows of a GitHub workflow or a GitLab pipeline, whichever way it was written.
import type { Fault } from '../core/diagnostics/fault.js';
import { lineAt } from './yaml.js';

export interface Place {
  readonly source: string;
  readonly line?: number;
}

export interface Pipeline {
  readonly jobs: readonly Job[];
  readonly unread: readonly Unread[];
}

/** A file or a script that could not be read, or not to its end. */
export interface Unread {
  readonly place: Place;
  readonly expected: string;
  /** Absent if not even the text could be read. */
  readonly text: string | undefined;
}

export interface Trigger {
  readonly event: string;
  /** Where the job's definition comes from: the change itself, or a branch that its author cannot write to. */
  readonly definedBy: 'change' | 'base';
  /** The kinds of pull request activity that start it. Absent for any other event. */
  readonly types?: readonly string[];
  readonly hasPathFilter?: boolean;
}

export interface Job {
  readonly place: Place;
  /** Only the events that are about a change, and on which the job's condition may hold. */
  readonly triggers: readonly Trigger[];
  /** The scopes that the job's token writes to, or why they cannot be known. */
  readonly writes: readonly string[] | 'default-token' | 'secret-token';
  readonly usesSecrets: boolean;
  readonly steps: readonly Step[];
}

export interface StepContext {
  readonly place: Place;
  readonly triggers: readonly Trigger[];
  /** The job goes on if this step fails. */
  readonly isFailureIgnored: boolean;
  /** The files that lead to this step: the workflow, then any local action or script. */
  readonly files: readonly string[];
}

export interface ActionStep extends StepContext {
  readonly uses: string;
  readonly inputs: Readonly<Record<string, string>>;
}

/** One command of a script, with the variables that are known filled in. */
export interface CommandStep extends StepContext {
  readonly words: readonly string[];
}

export type Step = ActionStep | CommandStep;

export function unreadFile(source: string, text: string | undefined, { at, expected }: Fault): Unread {
  return { place: { source, ...(at && text && { line: lineAt(text, at.start) }) }, expected, text };
}

/** The name of the program that a command starts, without its folder. */
export function programOf([first = '']: readonly string[]): string {
  return first.slice(first.lastIndexOf('/') + 1);
}

/** Workflows, actions, scripts and shell functions can all call each other without end. */
export const MAX_CALLS = 200;
