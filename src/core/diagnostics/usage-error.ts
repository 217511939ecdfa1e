/** A command cannot do its work. The message gives the cause and the remedy, and is safe to print. */
export class UsageError extends Error {}
