// docs/reference.md is generated from the rules and the hosts. `npx vitest run test/docs --update` rewrites it.
import { expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/hosts.js';
import { CODES, RULES } from '../../src/rules/registry.js';

const codes = CODES.toSorted().map((code) => {
  const { level, summary, help } = RULES[code];
  return `### ${code}\n\n${summary} (${level}). ${help}\n`;
});

const hosts = HOSTS.map(
  ({ title, sources }) => `### ${title}\n\n${sources.map((line) => `- ${line}\n`).join('')}`,
);

const page = `# Reference

This page is generated from the source.

## Codes

\`explain CODE\` prints the same text. A warning becomes an error [where something is certainly lost](diagnostics.md#levels).

${codes.join('\n')}
## Hosts

What [each host's table](hosts.md) rests on.

${hosts.join('\n')}`;

test('the reference is up to date', () => expect(page).toMatchFileSnapshot('../../docs/reference.md'));
