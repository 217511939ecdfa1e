// The reference, checked against its invariants and two other parsers.
// If a check fails the reply has no `ok`, which the fuzzer reports as junk.
import { readLines } from '../../src/conformance/lines.js';
import { formatMessage } from '../../src/conformance/protocol.js';
import { reference } from '../../src/conformance/reference.js';
import { defineProfile } from '../../src/index.js';
import { assertInvariants } from '../core/oracles.js';
import { assertJsYamlAgrees } from '../core/second-opinion.js';
import { assertStableYamlAgrees } from '../core/stable-yaml.js';

const anyHeader = defineProfile({ name: 'any-header', fields: {} });

function answer({ profile, content }) {
  try {
    assertInvariants({ content, profile: profile === 'structure' ? anyHeader : profile });
    assertJsYamlAgrees({ content, profile: anyHeader });
    assertStableYamlAgrees({ content });
    return reference({ profile, content });
  } catch (error) {
    return { error: String(error) };
  }
}

for await (const line of readLines(process.stdin)) {
  const request = JSON.parse(line);
  console.log(formatMessage({ id: request.id, ...answer(request) }));
}
