import type { Fact } from '../fact.js';
import { agentFacts } from './facts/agents.js';
import { configFacts } from './facts/config.js';
import { hookFacts } from './facts/hooks.js';
import { pluginFacts } from './facts/plugins.js';
import { skillFacts } from './facts/skills.js';

export const facts: readonly Fact[] = [
  ...skillFacts,
  ...configFacts,
  ...agentFacts,
  ...hookFacts,
  ...pluginFacts,
];
