#!/usr/bin/env node
import { CommanderError } from 'commander';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { EXIT, printText } from './output.js';
import { createProgram } from './program.js';

// A reader that has seen enough, such as `head`, is no failure: the run finishes and keeps its exit code.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exit(EXIT.usage);
  });
}

createProgram().parseAsync().catch(reportFailure);

function reportFailure(error: unknown): void {
  // Commander has printed its own message, or the help that was asked for.
  if (!(error instanceof CommanderError)) {
    printText(
      [`error: ${error instanceof UsageError ? error.message : printable(String(error))}`],
      process.stderr,
    );
  }
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.usage;
}
