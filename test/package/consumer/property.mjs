import fc from 'fast-check';
import { D, decodeFrontmatter, defineProfile } from 'frontmatter-decoder';
import { faultyFile, soundFile } from 'frontmatter-decoder/arbitraries';
import cases from 'frontmatter-decoder/conformance/count.json' with { type: 'json' };

/** @param {string} content */
const decode = (content) => decodeFrontmatter({ source: 'a.md', content, profile: 'agent' });

fc.assert(
  fc.property(soundFile('agent'), ({ content, expected }) => {
    const result = decode(content);
    return result.ok && result.body === expected.body;
  }),
  { seed: 1 },
);

fc.assert(
  fc.property(faultyFile('agent'), ({ content, expected }) => {
    const result = decode(content);
    return !result.ok && result.diagnostics[0].code === expected.diagnostics[0]?.code;
  }),
  { seed: 1 },
);

fc.assert(fc.property(fc.constantFrom(...cases), ({ content, expect }) => decode(content).ok === expect.ok));

const plan = defineProfile({ name: 'plan', fields: { steps: D.required(D.integer) } });
fc.assert(
  fc.property(soundFile(plan), ({ expected }) => {
    /** @type {import('frontmatter-decoder/arbitraries').Expected<{ steps: number }>} */
    const typed = expected;
    return Number.isInteger(typed.metadata.steps);
  }),
  { seed: 1 },
);
