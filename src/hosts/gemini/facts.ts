import type { Fact } from '../fact.js';
import { definitionFacts } from './facts/definitions.js';
import { hookFacts } from './facts/hooks.js';
import { settingsFacts } from './facts/settings.js';
import { toolFacts } from './facts/tools.js';

export const facts: readonly Fact[] = [...definitionFacts, ...settingsFacts, ...toolFacts, ...hookFacts];
