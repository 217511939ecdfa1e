// What each rule finds in Claude Code's files, beyond what it finds in any host's.
import type { Remark } from '../../core/diagnostics/fault.js';
import { findPair } from '../../core/header/tree.js';
import { type Judge, judgeItems, respelling } from '../../core/near-miss/tool-lists.js';
import { nearestName } from '../../core/near-miss/tool-names.js';
import type { Analysis, Inspection, Reading } from '../host.js';
import { caution } from '../inspections.js';
import { invalidHooks, unknownEvents } from './hooks.js';
import { ignoredInAgent, ignoredInSkill, isPluginAgent } from './ignored.js';
import { missplit, voidedDenyList, voidedGrant } from './lists.js';
import { idleMatchers } from './matchers.js';
import { MODEL_ALIASES } from './profiles.js';
import { effectInAgent, ineffectiveInAgent, ineffectiveInSkill, wholeShell } from './tool-rules.js';

const bypassedPermissions = caution(
  'permissionMode',
  (_, analysis) => analysis.values.permissionMode === 'bypassPermissions' && !isPluginAgent(analysis),
  {
    expected: 'a mode that checks permissions',
    hint: 'With bypassPermissions, this agent uses each of its tools without asking.',
  },
);

export const skillRemarks = {
  'host-misreads': [missplit(({ text }) => text), voidedGrant],
  'invalid-hook': [invalidHooks('The host drops every hook of this skill, and its "allowed-tools" too.')],
  'ineffective-rule': [ofItems(ineffectiveInSkill), idleMatchers],
  'ignored-field': [ignoredInSkill, unknownEvents],
  'unknown-model': [unknownModel],
  'broad-grant': [ofItems(wholeShell)],
} satisfies Reading['remarks'];

export const agentRemarks = {
  'host-misreads': [missplit(effectInAgent), voidedDenyList],
  'invalid-hook': [invalidHooks('The host does not load this agent.')],
  'ineffective-rule': [ofItems(ineffectiveInAgent), idleMatchers],
  'ignored-field': [ignoredInAgent, unknownEvents],
  'unknown-model': [unknownModel],
  'broad-grant': [bypassedPermissions],
} satisfies Reading['remarks'];

function ofItems(judge: Judge): Inspection {
  return (analysis) => judgeItems(analysis, judge);
}

function unknownModel({ document, values: { model } }: Analysis): Remark[] {
  if (typeof model !== 'string') return [];
  const isId = /claude/i.test(model) && !/\s/.test(model.trim());
  const alias = model
    .trim()
    .toLowerCase()
    .replace(/\[1m\]$/, '');
  const at = isId || MODEL_ALIASES.includes(alias) ? undefined : findPair(document.root, 'model')?.value;
  if (!at) return [];
  const meant = nearestName(model, { names: MODEL_ALIASES });
  return [
    {
      at,
      field: 'model',
      expected: meant
        ? `the model to be spelled "${meant}"`
        : 'an alias such as "sonnet", or the ID of a Claude model',
      hint: 'The host passes the name on as it is, and the request fails if no such model exists.',
      suggestion: meant ? respelling(at, meant) : undefined,
    },
  ];
}
