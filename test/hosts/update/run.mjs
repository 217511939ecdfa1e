// Writes each host's keys, types, events and tools to src/hosts/NAME/generated.json, from the makers' own packages
// at the versions in ../hosts.mjs. It needs what `test:hosts` needs.
//
//   npm run hosts:update -- [host…]
//
// If a package is not as its extractor expects, that host's table stays as it is, and the exit code is 1.
import { parseArgs } from 'node:util';
import { extractors, update } from './tables.mjs';

const { positionals } = parseArgs({ allowPositionals: true });
const all = await extractors();
const known = all.map(({ host }) => host.preset);
if (!positionals.every((word) => known.includes(word))) {
  console.error(`Usage: [${known.join('|')}…]`);
  process.exit(2);
}

for (const extractor of all) {
  const { preset, title, version } = extractor.host;
  if (positionals.length > 0 && !positionals.includes(preset)) continue;
  try {
    const { added, gone } = await update(extractor);
    console.log(`${title} ${version}: ${added.length} new, ${gone.length} gone`);
    for (const entry of added) console.log(`  + ${entry}`);
    for (const entry of gone) console.log(`  - ${entry}`);
  } catch (error) {
    console.error(`FAILED  ${title} ${version}, whose table was left alone:`, error);
    process.exitCode = 1;
  }
}
