/** A config, an option or a command cannot be used. The message gives the cause and the remedy, and is safe to print. */
export class UsageError extends Error {
  static override readonly name = 'UsageError';
  override readonly name = 'UsageError';
}
