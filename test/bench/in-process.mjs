import frontMatter from 'front-matter';
import grayMatter from 'gray-matter';
import { VFile } from 'vfile';
import { matter as vfileMatter } from 'vfile-matter';
import { parseDocument } from 'yaml-stable';
import { decodeFrontmatter } from '../../dist/index.js';
import { race, ratio } from './measure.mjs';

const HEADER = /^---\r?\n(.*?\n)---(\r?\n|$)/s;

const BATCHES = 40;

const READERS = {
  ours: decodeFrontmatter,
  'yaml 2, parseDocument': ({ header }) => parseDocument(header),
  // Without an options object, gray-matter answers from a cache.
  'gray-matter': ({ content }) => grayMatter(content, {}),
  'front-matter': ({ content }) => frontMatter(content),
  'vfile-matter': ({ content }) => vfileMatter(new VFile(content)),
};

export function* warmDecode(corpus) {
  const files = corpus
    .map((file) => ({ ...file, source: 'a.md', header: HEADER.exec(file.content)?.[1] }))
    .filter(({ header }) => header !== undefined);
  const over = (batch) => (name) => [name, () => readAll(READERS[name], batch)];
  const raceOver = (batch, options) =>
    race(Object.fromEntries(Object.keys(READERS).map(over(batch))), options);

  raceOver(files, { rounds: 3 });
  // Short turns, so that each reader meets the same load on the machine.
  const batches = Array.from({ length: BATCHES }, (_, n) =>
    files.filter((_, index) => index % BATCHES === n),
  );
  const results = batches.map((batch) => raceOver(batch, { rounds: 9 }));
  const each = (name) => (1000 * results.reduce((sum, times) => sum + times[name], 0)) / files.length;

  for (const peer of Object.keys(READERS).slice(1)) {
    yield ratio(`warm decode of ${files.length} headers`, peer, each('ours'), each(peer), 'µs each');
  }
}

function readAll(read, files) {
  for (const file of files) {
    try {
      read(file);
    } catch {
      // The peers throw on broken YAML.
    }
  }
}

export function* largeBody() {
  const hundredDecodes = (bytes) => {
    const content = Buffer.from(
      `---\nname: a\nallowed-tools: Read\n---\n${'Some prose.\n'.repeat(bytes / 12)}`,
    ).toString();
    return () => {
      for (let n = 0; n < 100; n++) decodeFrontmatter({ source: 'a.md', content, profile: 'skill' });
    };
  };
  const { large, small } = race(
    { large: hundredDecodes(1e7), small: hundredDecodes(1e4) },
    { rounds: 301, warmUp: 50 },
  );
  yield ratio('a string with a 10 MB body', 'a 10 KB body', 10 * large, 10 * small, 'µs each');
}
