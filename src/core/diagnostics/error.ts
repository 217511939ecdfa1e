import type { Diagnostic, NonEmpty } from './diagnostic.js';
import { formatDiagnostic } from './format.js';

/** A refusal as an exception. It is safe to log: its message holds no text from the file. */
export class FrontmatterDecodeError extends Error {
  override readonly name = 'FrontmatterDecodeError';

  // Private, because loggers print an error's own properties and `received` is untrusted.
  readonly #diagnostics: NonEmpty<Diagnostic>;

  constructor(diagnostics: NonEmpty<Diagnostic>) {
    super(diagnostics.map(formatDiagnostic).join('\n'));
    this.#diagnostics = diagnostics;
  }

  get diagnostics(): NonEmpty<Diagnostic> {
    return this.#diagnostics;
  }
}
