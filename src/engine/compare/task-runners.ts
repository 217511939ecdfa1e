// A task runner takes its commands from a file that no command line names.
import { nameOf } from '../../core/file-tree.js';

/** The runners, and the names of their own files in lower case. */
const RUNNERS: readonly (readonly [RegExp, string])[] = [
  [/^(npm|pnpm|yarn|bun|turbo|nx|lerna|npm-run-all|run-[sp]|nr|node --run)$/, 'package.json'],
  [/^turbo$/, 'turbo.json turbo.jsonc'],
  [/^nx$/, 'nx.json project.json'],
  [/^deno task$/, 'deno.json deno.jsonc package.json'],
  [/^g?make$/, 'makefile gnumakefile'],
  [/^just$/, 'justfile .justfile'],
  [/^task$/, 'taskfile.yml taskfile.yaml taskfile.dist.yml taskfile.dist.yaml'],
  [/^mise$/, 'mise.toml .mise.toml .config/mise.toml'],
  [/^rake$/, 'rakefile rakefile.rb'],
  [/^composer$/, 'composer.json'],
  [/^gradlew?$/, 'build.gradle build.gradle.kts settings.gradle settings.gradle.kts'],
  [/^mvnw?$/, 'pom.xml'],
  [/^cargo make$/, 'makefile.toml'],
  [/^mage$/, 'magefile.go'],
  [/^gulp$/, 'gulpfile.js gulpfile.cjs gulpfile.mjs gulpfile.ts'],
  [/^grunt$/, 'gruntfile.js'],
  [/^tox$/, 'tox.ini tox.toml'],
  [/^nox$/, 'noxfile.py'],
  [/^(invoke|inv)$/, 'tasks.py'],
  [/^(poe|hatch|pdm|tox|task|pixi|poetry run)$/, 'pyproject.toml'],
  [/^hatch$/, 'hatch.toml'],
  [/^pipenv run$/, 'pipfile'],
  [/^mix$/, 'mix.exs'],
  [/^pixi run$/, 'pixi.toml'],
  [/^(pre-commit|prek)$/, '.pre-commit-config.yaml'],
  [/^lefthook$/, 'lefthook.yml .lefthook.yml lefthook.yaml lefthook.toml'],
];

/** With one of these words, a runner also takes its commands from the packages below it. */
export const WORKSPACES = /^(turbo|nx|lerna|workspaces?|-(r|w|ws|F)|--(recursive|filter|workspaces?)(=.*)?)$/;

/** For the word at `index` of a call. It gives none for a program that is no task runner. */
export function filesOfRunner(words: readonly string[], index: number): string[] {
  const name = nameOf(words[index] ?? '').replace(/\.(exe|cmd|bat)$|(?<=.)@.*/s, '');
  // Options may stand before a subcommand, as in `deno -q task`.
  const spellings = [
    name,
    ...words.slice(index + 1, index + 5).map((word) => `${name} ${word.replace(/=.*/s, '')}`),
  ];
  return RUNNERS.flatMap(([runner, files]) =>
    spellings.some((each) => runner.test(each)) ? files.split(' ') : [],
  );
}
