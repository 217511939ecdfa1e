import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { printable } from '../core/diagnostics/format.js';
import { UsageError } from '../core/diagnostics/usage-error.js';
import { isMissing } from '../trees/places.js';
import { readBounded } from '../trees/read.js';
import { writeAtomically } from '../trees/replace.js';
import { printText } from './output.js';

// This path works from src/cli/ and, once bundled, from dist/cli/.
const PAGE = new URL('../../dist/playground.html', import.meta.url);

const TITLE = '<title>frontmatter-decoder playground</title>';
const MAX_PAGE_BYTES = 4 * 1024 * 1024;

export function playground(file: string): void {
  if (!isMissing(file) && !isEarlierPage(file))
    throw new UsageError(`${printable(file)} exists, and is not this page. Name another file.`);
  writeAtomically(file, readFileSync(PAGE, 'utf8'));
  printText([`Wrote ${printable(file)}. Open it in a browser:`, `  ${pathToFileURL(file)}`]);
}

function isEarlierPage(file: string): boolean {
  const content = readBounded(file, MAX_PAGE_BYTES);
  return content.ok && content.value.toString('utf8', 0, 9) === '<!doctype' && content.value.includes(TITLE);
}
