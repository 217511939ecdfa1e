import { createInterface } from 'node:readline';
import matter from 'gray-matter';

for await (const line of createInterface({ input: process.stdin })) {
  const { id, content } = JSON.parse(line);
  try {
    // Without options, gray-matter answers from a cache. It runs a `---js` header as code: send it nothing untrusted.
    const { data, content: body } = matter(content, {});
    console.log(JSON.stringify({ id, ok: true, metadata: data, body }));
  } catch {
    console.log(JSON.stringify({ id, ok: false }));
  }
}
