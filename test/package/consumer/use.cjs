const assert = require('node:assert/strict');

/** Uses both entries, however they were loaded. */
module.exports = async function use(
  { D, decodeFrontmatter, defineProfile, FrontmatterDecodeError },
  { loadSkills },
) {
  const result = decodeFrontmatter({
    source: 'a.md',
    content: '---\ntools: A, B\n---\nBody',
    profile: 'agent',
  });
  assert.deepEqual(result, { ok: true, metadata: { tools: ['A', 'B'] }, body: 'Body', hasFrontmatter: true });

  const roots = [{ path: 'skills', layout: 'skills' }];
  const { definitions } = await loadSkills({ roots });
  assert.deepEqual(definitions[0].metadata['allowed-tools'], ['Read', 'Bash(git diff *)']);

  // The entries must share one copy of the core, or one's profiles and errors are foreign to the other.
  const profile = defineProfile({ name: 'owned', fields: { owner: D.required(D.string) } });
  const { refused } = await loadSkills({ roots, profile, onRefusal() {} });
  assert.ok(refused[0].error instanceof FrontmatterDecodeError);
  assert.equal(refused[0].error.diagnostics[0].code, 'missing-field');
};
