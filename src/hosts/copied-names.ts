// Rules and hooks get copied from one host to another, and keep the names that the first host has for its tools.

/** Each row has one tool's names in all the hosts. */
const SAME_TOOL: readonly RegExp[] = [
  /^(bash|shell|sh|terminal|exec_command|run_shell_command)$/i,
  /^(Write|write|write_file|create)$/,
  /^(Edit|edit|replace)$/,
  /^(Read|read|read_file|view)$/,
  /^(WebFetch|webfetch|web_fetch|fetch)$/,
];

/** Which of a host's `names` stands for the tool that another host calls `copied`. */
export function ownNameFor(copied: string, names: readonly string[]): string | undefined {
  const row = SAME_TOOL.find((each) => each.test(copied));
  return row && names.find((name) => row.test(name));
}

export function isShell(name: string): boolean {
  return SAME_TOOL[0]?.test(name) === true;
}
