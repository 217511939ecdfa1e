import fc from 'fast-check';
import picomatch from 'picomatch';
import { linesOf, plain, sometimesSurrounded, surrounded } from '../files.mjs';
import { CLAUDE } from '../hosts.mjs';
import {
  MISTYPED,
  namesTool,
  soundList,
  spoiltList,
  WITH_STAR,
  writtenDenials,
  writtenLists,
} from './claude-lists.mjs';

const flag = (key, values) => fc.constantFrom(...values).map((value) => `${key}: ${value}`);

/** No case has a specifier that matches a trial's call, so only a rule for a whole tool counts. */
function covers(rules, tool) {
  const names = rules.map((rule) => rule.replace(/\(\*?\)$/, ''));
  return names.some((name) => namesTool(name, tool) || picomatch.isMatch(tool, name));
}

export const claudeSkill = {
  ...CLAUDE,
  profile: 'claude-skill',
  path: (name) => `.claude/skills/${name}/SKILL.md`,
  trialTools: ['Bash', 'Write', 'mcp__notes__find', 'mcp__notes__save'],

  /** A rule with a pattern pre-approves some calls, though not the trial's. */
  usable({ byUser, byModel }, metadata) {
    const inPart = (tool) => metadata['allowed-tools']?.some((rule) => rule.startsWith(`${tool}(`));
    return Object.entries(byUser ?? byModel ?? {})
      .filter(([tool, verdict]) => verdict === 'allow' || (verdict === 'ask' && inPart(tool)))
      .map(([tool]) => tool);
  },

  expected(metadata, unrestricted) {
    const denied = metadata['disallowed-tools'] ?? metadata.disallowedTools ?? [];
    const allowed = metadata['allowed-tools'] ?? [];
    const verdicts = { ...unrestricted.byUser };
    for (const tool of Object.keys(verdicts)) {
      if (covers(allowed, tool)) verdicts[tool] = 'allow';
      if (covers(denied, tool)) verdicts[tool] = 'deny';
    }
    return {
      byUser: metadata['user-invocable'] === false ? null : verdicts,
      byModel: metadata['disable-model-invocation'] ? null : verdicts,
    };
  },

  written: [
    ...surrounded('disallowed-tools: Bash'),
    ...writtenLists('allowed-tools'),
    ...writtenLists('disallowed-tools'),
    ...writtenDenials('disallowed-tools'),
    ...plain(
      'allowed-tools: mcp__notes__s*',
      'disallowed-tools: Bash, *',
      'disallowed-tools: B*, mcp__*__save',
      'disallowedTools: Bash',
      'allowed-tools: Bash\ndisallowed-tools: Bash',
      'disable-model-invocation: tRuE',
      'user-invocable: "off"',
    ),
    { header: 'allowed-tools: Bash, *', meant: 'allowed-tools: Bash' },
    { header: 'allowed-tools: mcp__*', meant: 'allowed-tools: mcp__notes' },
    { header: 'allowed-tools: Bash (git status)', meant: 'allowed-tools: Bash(git status)' },
    { header: 'disallowedTools: Bash\ndisallowed-tools: Write', meant: 'disallowed-tools: Bash, Write' },
    { header: 'disable-model-invocation: y', meant: 'disable-model-invocation: true' },
    { header: 'disableModelInvocation: true', meant: 'disable-model-invocation: true' },
    { header: 'user-invocable:', meant: 'user-invocable: true' },
  ],

  generated: fc.oneof(
    sometimesSurrounded(
      linesOf(
        soundList('allowed-tools', ['mcp__notes', 'mcp__notes__*']),
        soundList('disallowed-tools', ['mcp__notes', 'mcp__*']),
        fc.oneof(
          flag('disable-model-invocation', ['true', '"true"', 'Yes', 'on', '1']),
          flag('user-invocable', ['false', '"False"', 'no', 'OFF', '0']),
        ),
      ),
    ),
    fc.oneof(spoiltList('allowed-tools', [WITH_STAR]), spoiltList('disallowed-tools', MISTYPED)),
  ),
};
