// What the readers share to see when a host sends a rule file to the model.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The body of the rule file in a trial. */
const RULE = 'Keep to this rule.';

/** Gives the path of a file that the rule's globs are meant to match, for the model to read. */
export function writeScopedFile(folder) {
  mkdirSync(join(folder, 'src'), { recursive: true });
  writeFileSync(join(folder, 'src/a.ts'), 'export {};\n');
  return join(folder, 'src/a.ts');
}

/** `scoped` means that the rule came only after the first request, once the model had read that file. */
export function whenSent(requests, rule = RULE) {
  const first = requests.findIndex((request) => JSON.stringify(request).includes(rule));
  return first === -1 ? 'never' : first === 0 ? 'always' : 'scoped';
}
