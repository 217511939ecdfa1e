// Everything that we know Claude Code to do with a file, and that its author would not expect.
import type { Fact } from '../fact.js';
import { headerFacts } from './facts/headers.js';
import { hookCommandFacts } from './facts/hook-commands.js';
import { hookFileFacts } from './facts/hook-files.js';
import { hookFilterFacts } from './facts/hook-filters.js';
import { keyFacts } from './facts/keys.js';
import { nameFacts } from './facts/names.js';
import { pluginServerFacts } from './facts/plugin-servers.js';
import { pluginFacts } from './facts/plugins.js';
import { serverFacts } from './facts/servers.js';
import { settingsFacts } from './facts/settings.js';
import { toolListFacts } from './facts/tool-lists.js';
import { toolRuleFacts } from './facts/tool-rules.js';
import { ruleFileFacts } from './rule-files.js';

export const facts: readonly Fact[] = [
  ...headerFacts,
  ...keyFacts,
  ...toolListFacts,
  ...toolRuleFacts,
  ...nameFacts,
  ...hookFileFacts,
  ...hookFilterFacts,
  ...hookCommandFacts,
  ...settingsFacts,
  ...pluginFacts,
  ...serverFacts,
  ...pluginServerFacts,
  ...ruleFileFacts,
];
