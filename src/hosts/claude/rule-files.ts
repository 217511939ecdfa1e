// How Claude Code reads `.claude/rules`.
import * as D from '../../core/decoders/index.js';
import { defineProfile } from '../../core/decoders/profile.js';
import type { Fact, Trial } from '../fact.js';
import * as F from '../fields.js';
import type { Root } from '../host.js';
import type { Reader } from '../reader.js';
import { brokenScope, foreignScope, idleGlob, ruleFile, ruleFiles, wrongEndings } from '../rule-files.js';
import { RUN } from './evidence.js';

const rule: Reader = {
  profile: defineProfile({
    name: 'claude-rule',
    fields: { paths: F.about('Globs of the files that it applies to.', F.descriptive(D.json)) },
  }),
  judgesBrokenHeader: true,
  ignoresUnknownKeys: true,
};

export const ruleRoots: readonly Root[] = [
  ruleFiles('.claude/rules', /\.md$/, rule),
  wrongEndings('.claude/rules', /\.(mdc|markdown)$/, '.md'),
];

/** When a header does not parse, it quotes each value of one line that has a character with a meaning in YAML. */
function isRepaired(entry: string): boolean {
  const value = /^[\w-]+: +(.*)$/.exec(entry)?.[1];
  if (value === undefined) return /^[\w-]+:(\r?\n\t+- "[^"\n]*")+$/.test(entry);
  return !/^(["']).*\1$/.test(value) && /[{}[\]*&#!|>%@`]|: /.test(value);
}

const PATH = '.claude/rules/style.md';
const SCOPED: Trial = { reader: 'rules-in-claude', meant: { rule: 'scoped' } };

export const ruleFileFacts: readonly Fact[] = [
  {
    id: 'rule-needs-paths',
    seen: RUN,
    in: [rule],
    ...foreignScope(['paths']),
    examples: () => ({
      bad: ['globs: "src/**"', 'applyTo: **/*.ts'].map((header) => ruleFile(PATH, header)),
      good: ruleFile(PATH, 'globs: "src/**"\npaths: "lib/**, src/**/*.{js,ts}"'),
      trial: SCOPED,
    }),
  },
  {
    id: 'rule-loses-broken-scope',
    seen: RUN,
    in: [rule],
    ...brokenScope(['paths'], ({ at, line }, { text, source: { brokenEntries = [] } }) => {
      if (!brokenEntries.every(({ start, end }) => isRepaired(text.slice(start, end).trimEnd())))
        return 'always';
      // What it quotes becomes a part of the glob.
      const isQuoted = brokenEntries.some(({ start }) => start === at.start);
      return isQuoted && /^["'[]| #/.test(line) ? 'never' : 'as-meant';
    }),
    examples: () => ({
      bad: [
        'paths:\n  - **/*.ts',
        'paths: [**/*.ts]',
        'paths: "lib/**", "src/**"',
        'description: "Quoted" and more\npaths: "src/**"',
      ].map((header) => ruleFile(PATH, header)),
      good: ruleFile(PATH, 'description: Use when: asked\npaths: **/*.ts'),
      trial: SCOPED,
    }),
  },
  {
    id: 'rule-glob-is-idle',
    seen: RUN,
    in: [rule],
    ...idleGlob(['paths'], /^\.\.?\//, 'Start each glob without "./", and put commas between them.'),
    examples: () => ({
      bad: ['paths: "./src/**/*.ts"', 'paths: "lib/** src/**"'].map((header) => ruleFile(PATH, header)),
      good: ruleFile(PATH, 'paths:\n  - "src/**/*.ts"'),
      trial: SCOPED,
    }),
  },
  {
    id: 'rule-header-comes-first',
    seen: RUN,
    code: 'malformed-delimiter',
    effect: 'may-lose-file',
    message: 'A rule whose header does not start on the first line applies to every file.',
    examples: () => ({
      bad: { [PATH]: `\n${ruleFile(PATH, 'paths: "src/**"')[PATH]}` },
      good: ruleFile(PATH, 'paths: "src/**"'),
      trial: SCOPED,
    }),
  },
  {
    id: 'rule-ends-in-md',
    seen: RUN,
    code: 'not-loaded',
    effect: 'may-lose-file',
    message: 'It sends no rule whose name has another ending than .md.',
    examples: () => ({
      bad: ruleFile(`${PATH}c`, 'paths: "src/**"'),
      good: ruleFile(PATH, 'paths: "src/**"'),
      trial: SCOPED,
    }),
  },
];
