import { printable, unicodeEscape } from '../diagnostics/format.js';

export const EXIT = { ok: 0, failed: 1, usage: 2, review: 3 } as const;

/** GitHub's runner takes a line that starts with `::`, or holds `##[`, as a command. */
const WORKFLOW_COMMAND = /(?<=^(?:[^\S\n]|\x1B\[\d+m)*):(?=:)|#(?=#\[)/gm;

function withoutWorkflowCommands(text: string): string {
  return text.replace(WORKFLOW_COMMAND, unicodeEscape);
}

/** Prints lines whose untrusted parts have been through `printable`. */
export function printText(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(withoutWorkflowCommands(lines.map((line) => `${line}\n`).join('')));
}

/** Says on standard error why a file was passed over. */
export function printNote(source: string, remark: string): void {
  printText([`note: ${printable(source)} ${remark}`], process.stderr);
}

/** Prints JSON that is safe on a terminal too: the escapes leave its value as it is. */
export function printJson(value: unknown): void {
  printText(JSON.stringify(value, null, 2).split('\n').map(printable));
}
