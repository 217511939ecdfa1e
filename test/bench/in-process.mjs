import frontMatter from 'front-matter';
import grayMatter from 'gray-matter';
import { VFile } from 'vfile';
import { matter as vfileMatter } from 'vfile-matter';
import { parseDocument } from 'yaml';
import { decodeFrontmatter } from '../../dist/index.js';
import { race, ratio } from './measure.mjs';

const HEADER = /^---\r?\n(.*?\n)---(\r?\n|$)/s;

export function* warmDecode(corpus) {
  const files = corpus
    .map((file) => ({ ...file, source: 'a.md', header: HEADER.exec(file.content)?.[1] }))
    .filter(({ header }) => header !== undefined);
  const overAll = (read) => () => {
    for (const file of files) {
      try {
        read(file);
      } catch {
        // The peers throw on broken YAML.
      }
    }
  };
  const { ours, ...peers } = race(
    {
      ours: overAll(decodeFrontmatter),
      'yaml.parseDocument': overAll(({ header }) => parseDocument(header)),
      // Without an options object, gray-matter answers from a cache.
      'gray-matter': overAll(({ content }) => grayMatter(content, {})),
      'front-matter': overAll(({ content }) => frontMatter(content)),
      'vfile-matter': overAll(({ content }) => vfileMatter(new VFile(content))),
    },
    { rounds: 15, warmUp: 3 },
  );
  const each = (ms) => (1000 * ms) / files.length;
  for (const [peer, theirs] of Object.entries(peers)) {
    yield ratio(`warm decode of ${files.length} headers`, peer, each(ours), each(theirs), 'µs each');
  }
}

export function* largeBody() {
  const thousandDecodes = (bytes) => {
    const content = Buffer.from(`---\nname: a\nallowed-tools: Read\n---\n${'Some prose.\n'.repeat(bytes / 12)}`).toString();
    return () => {
      for (let n = 0; n < 1000; n++) decodeFrontmatter({ source: 'a.md', content, profile: 'skill' });
    };
  };
  const { large, small } = race({ large: thousandDecodes(1e7), small: thousandDecodes(1e4) }, { rounds: 41 });
  yield ratio('a string with a 10 MB body', 'a 10 KB body', large, small, 'µs');
}
