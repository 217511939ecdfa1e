// The instructions and rules whose scope Copilot loses.
import type { Fact, Trial } from '../../fact.js';
import { ignoredKeys } from '../../mistakes.js';
import { brokenScope, foreignScope, idleGlob, ruleFile } from '../../rule-files.js';
import { IN_VS_CODE, RUN } from '../examples.js';
import { CLI, VS_CODE } from '../programs.js';
import { claudeRule, instructions, strictInstructions } from '../readers.js';

/** Copilot CLI takes either key in either folder. */
const KEYS = ['applyTo', 'paths'] as const;

const PATH = '.github/instructions/style.instructions.md';
const SCOPED: Trial = { reader: 'copilot-project', meant: { rule: 'scoped' } };

export const instructionFacts: readonly Fact[] = [
  {
    id: 'instructions-need-apply-to',
    seen: RUN,
    in: [instructions, strictInstructions],
    ...foreignScope(KEYS),
    program: CLI,
    examples: () => ({
      bad: ['globs: "src/**"', 'appliesTo: **/*.ts'].map((header) => ruleFile(PATH, header)),
      good: ruleFile(PATH, 'paths: "src/**"'),
      trial: SCOPED,
    }),
  },
  {
    id: 'instructions-lose-broken-scope',
    seen: RUN,
    in: [instructions, claudeRule],
    // When a header does not parse, it takes the rest of the key's line, without one pair of quotes.
    ...brokenScope(KEYS, ({ line }) => {
      if (line === '') return 'always';
      return /^\[|["']/.test(line.replace(/^(["'])(.*)\1$/, '$2')) ? 'never' : 'as-meant';
    }),
    program: CLI,
    examples: () => ({
      bad: [
        ...['applyTo:\n  - **/*.ts', 'applyTo: [**/*.ts]', 'applyTo: "lib/**", "src/**"'].map((header) =>
          ruleFile(PATH, header),
        ),
        ruleFile('.claude/rules/style.md', 'description: Use when: asked\npaths:\n  - "src/**"'),
      ],
      good: ruleFile(PATH, 'description: "Quoted" and more\napplyTo: **/*.ts'),
      trial: SCOPED,
    }),
  },
  {
    id: 'instructions-glob-is-idle',
    seen: RUN,
    in: [instructions, strictInstructions, claudeRule],
    ...idleGlob(
      KEYS,
      /^(\.\.)?\/|\/$/,
      'Start each glob without "/", end a folder with "/**", and put commas between globs.',
    ),
    program: CLI,
    examples: () => ({
      bad: ['/src/**', 'src/', 'lib/**;src/**'].map((glob) => ruleFile(PATH, `applyTo: "${glob}"`)),
      good: ruleFile(PATH, 'applyTo: "lib/**, ./src/**/*.{js,ts}"'),
      trial: SCOPED,
    }),
  },
  {
    id: 'instructions-have-two-endings',
    seen: RUN,
    code: 'not-loaded',
    effect: 'may-lose-file',
    message: 'It sends no instructions whose name does not end in .instructions.md.',
    examples: () => ({
      bad: ['style.md', 'style.instructions.mdc'].map((name) =>
        ruleFile(`.github/instructions/${name}`, 'applyTo: "src/**"'),
      ),
      good: ruleFile(PATH, 'applyTo: "src/**"'),
      trial: SCOPED,
    }),
  },
  {
    id: 'apply-to-is-one-string',
    seen: IN_VS_CODE,
    in: [instructions, strictInstructions],
    ...ignoredKeys(
      ['applyTo'],
      `as a list by ${VS_CODE}, so there these instructions are never attached by path`,
      (_, { kind }) => kind === 'list',
    ),
    remedy: `Write one string, with commas between the globs. ${CLI} takes both.`,
    examples: () => ({
      bad: ruleFile(PATH, 'applyTo: ["**/*.ts"]'),
      good: ruleFile(PATH, 'applyTo: "**/*.ts, **/*.tsx"'),
    }),
  },
];
