// The lists of events and tools that Claude Code's SDK exports.
import { join } from 'node:path';
import { readEach } from './job.mjs';

await readEach(async (installed) => {
  const sdk = await import(join(installed, '@anthropic-ai/claude-agent-sdk/sdk.mjs'));
  return () => ({
    events: sdk.HOOK_EVENTS,
    tools: sdk.BUILTIN_TOOL_NAMES,
    aliases: sdk.LEGACY_TOOL_NAME_ALIASES,
  });
});
