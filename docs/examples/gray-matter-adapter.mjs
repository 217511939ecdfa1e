// Puts gray-matter behind the conformance protocol. It adds no validation of its own, so the score is
// that of a host which trusts whatever gray-matter returns.
// gray-matter runs a header that opens with `---js` as code. No case does, but send it nothing untrusted.
import { createInterface } from 'node:readline';
import matter from 'gray-matter';

function decode(content) {
  try {
    // Without an options object, gray-matter answers from a cache.
    const { data, content: body } = matter(content, {});
    return { ok: true, metadata: data, body };
  } catch {
    // Its errors have no codes, and this is the nearest.
    return { ok: false, diagnostics: [{ code: 'yaml-syntax' }] };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  // A full decoder also reads `profile`, to choose its table of fields.
  const { id, content } = JSON.parse(line);
  console.log(JSON.stringify({ id, ...decode(content) }));
}
