import { decodeFrontmatter } from 'frontmatter-decoder';

/** A line of request to a line of reply, through the root entry. Bytes, so that UTF-8 decoding runs too. */
export function answer(line) {
  const { id, profile, content } = JSON.parse(line);
  const bytes = new TextEncoder().encode(content);
  const result = decodeFrontmatter({ source: id, profile, content: bytes, strict: false });
  return JSON.stringify({ id, ...result });
}
