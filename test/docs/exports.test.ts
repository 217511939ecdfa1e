// Whatever is exported is promised for good. Add to these lists with care, and never take from them.
import { expect, test } from 'vitest';
import { D } from '../../src/index.js';
import { exportsOf } from './pages.js';

const words = (text) => text.trim().split(/\s+/).sort();

test.each([
  {
    entry: 'frontmatter-decoder',
    source: 'src/index.ts',
    values: `ABILITIES LEVELS VERDICTS caveatsOf hosts maskedLines printable D FrontmatterDecodeError SchemaError UsageError MODEL_EFFORT_VALUES checkFiles checkFrontmatter compareFiles compareFrontmatter listAuthority decodeFrontmatter defineProfile
      encodeFrontmatter fixFrontmatter formatDiagnostic fromJsonSchema isModelEffort parseToolRule profiles toJsonSchema updateFrontmatter yamlSafe`,
    types: `Ability HostInfo Level ListedAbility SummaryRow AuthorityList CheckReport Comparison Files FilesOptions ListedCapability ListedDefinition
      Change Config Defaulted Edit Preset CompareResult DecodeFailure DecodeResult Decoder Diagnostic DiagnosticCode Finding FixResult Json JsonSchema MetadataOf ModelEffort
      Profile ProfileChoice ProfileName RequiredField ToolRule TypeOf WriteResult`,
  },
  {
    entry: 'frontmatter-decoder/decode',
    source: 'src/decode-entry.ts',
    values: 'D FrontmatterDecodeError decodeFrontmatter defineProfile formatDiagnostic profiles',
    types:
      'DecodeFailure DecodeResult Decoder Defaulted Diagnostic Json MetadataOf Profile RequiredField TypeOf',
  },
  {
    entry: 'frontmatter-decoder/node',
    source: 'src/node/index.ts',
    values:
      'checkProject inspectBundle loadAgents loadAgentsSync loadBundle loadBundleSync loadSkills loadSkillsSync',
    types: 'BundleIssue BundleResult Catalog Definition FileSystem ProjectReport Refusal',
  },
])('the exports of $entry', async ({ entry, source, values, types }) => {
  expect(Object.keys(await import(entry)).sort()).toEqual(words(values));
  expect(exportsOf(source)).toEqual(words(`${values} ${types}`));
});

test('the combinators', () => {
  expect(Object.keys(D).sort()).toEqual(
    words(`array boolean denyList describe discriminatedUnion exact globList hint integer json literal looseBoolean map nonEmptyString nullable number
      record refine required scalarText scalars standard string stringList struct union withDefault`),
  );
});
