import { createInterface } from 'node:readline';
import frontMatter from 'front-matter';

for await (const line of createInterface({ input: process.stdin })) {
  const { id, content } = JSON.parse(line);
  try {
    const { attributes, body } = frontMatter(content);
    console.log(JSON.stringify({ id, ok: true, metadata: attributes, body }));
  } catch {
    console.log(JSON.stringify({ id, ok: false }));
  }
}
