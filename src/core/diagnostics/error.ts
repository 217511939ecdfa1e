import type { Diagnostic, NonEmpty } from './diagnostic.js';
import { formatDiagnostic } from './format.js';

/** A diagnostic without `received`, its only part that comes from the file. */
export type LoggableDiagnostic = Omit<Diagnostic, 'received'>;

/** A refusal as an exception. It is safe to log: its message and its JSON hold no text from the file. */
export class FrontmatterDecodeError extends Error {
  // The build shortens the names of classes, and a log would show that.
  static override readonly name = 'FrontmatterDecodeError';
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

  toJSON(): { name: string; message: string; diagnostics: NonEmpty<LoggableDiagnostic> } {
    const loggable = ({ received: _, ...others }: Diagnostic): LoggableDiagnostic => others;
    const [first, ...rest] = this.#diagnostics;
    return { name: this.name, message: this.message, diagnostics: [loggable(first), ...rest.map(loggable)] };
  }
}
