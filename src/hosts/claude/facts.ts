// Everything that we know Claude Code to do with a file, and that its author would not expect.
import type { Fact } from '../fact.js';
import { hookCommandFacts } from './facts/hook-commands.js';
import { hookFileFacts } from './facts/hook-files.js';
import { hookFilterFacts } from './facts/hook-filters.js';
import { toolRuleFacts } from './facts/tool-rules.js';

export const facts: readonly Fact[] = [...toolRuleFacts, ...hookFileFacts, ...hookFilterFacts, ...hookCommandFacts];
