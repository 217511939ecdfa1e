// docs/reference.md is generated from the rules, and docs/facts.md from the hosts' tables.
// `npx vitest run test/docs --update` rewrites both.
import { expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/hosts.js';
import { CODES, RULES } from '../../src/rules/registry.js';

const codes = CODES.toSorted().map((code) => {
  const { level, summary, help } = RULES[code];
  return `### ${code}\n\n${summary} (${level}). ${help}\n`;
});

const reference = `# Reference

This page is generated from the source.

## Codes

\`explain CODE\` prints the same text. A warning becomes an error [where something is certainly lost](diagnostics.md#levels).

${codes.join('\n')}`;

/** Markdown would take some of a message's characters for markup. */
const plain = (text) => text.replace(/[\\*_<[|`]/g, '\\$&');

/** A message about "this rule" gets the rule of its bad example. */
function sentenceOf({ message, happens, program, examples }) {
  const [rule] = Object.values([examples().bad].flat()[0])[0]?.permissions?.deny ?? [];
  const outcome = happens === undefined ? '' : ` Result${program ? ` in ${program}` : ''}: ${happens}.`;
  return (typeof rule === 'string' ? message.replace(/^This rule/, () => rule) : message) + outcome;
}

function rowOf(fact) {
  const { id, code, effect, seen, summary = sentenceOf(fact) } = fact;
  const level = effect.startsWith('loses-') ? `**${code}**` : code;
  const evidence = seen.how === 'run' ? seen.version : `Not run. From ${seen.source} (${seen.version})`;
  return `|${id}|${plain(summary)}|${level}|${evidence}|\n`;
}

const hosts = HOSTS.map(({ title, sources, facts }) => {
  const table = `|Fact|What happens|Code|Run on|\n|-|-|-|-|\n${facts.map(rowOf).join('')}`;
  return `## ${title}\n\n${sources.map((line) => `- ${line}\n`).join('')}\n${table}`;
});

const facts = `# Facts about hosts

This page is generated from the hosts' tables. Each row is also a unit test, and [\`test:hosts\`](hosts.md#running-the-real-hosts)
repeats each one that was run. A code in bold is an error where the loss is certain. A _guard_ is a hook that can block a call.

${hosts.join('\n')}`;

test('the reference is up to date', () => expect(reference).toMatchFileSnapshot('../../docs/reference.md'));

test('the facts are up to date', () => expect(facts).toMatchFileSnapshot('../../docs/facts.md'));
