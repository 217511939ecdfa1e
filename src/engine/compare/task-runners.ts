// A task runner takes its commands from a file that no command line names.

/** The runners, and the names of their own files in lower case. */
const RUNNERS: readonly (readonly [RegExp, string])[] = [
  [/^(npm|pnpm|yarn|bun|turbo|nx|lerna|npm-run-all|run-[sp]|nr|node --run)$/, 'package.json'],
  [/^turbo$/, 'turbo.json'],
  [/^nx$/, 'nx.json project.json'],
  [/^deno task$/, 'deno.json deno.jsonc package.json'],
  [/^g?make$/, 'makefile gnumakefile'],
  [/^just$/, 'justfile .justfile'],
  [/^task$/, 'taskfile.yml taskfile.yaml taskfile.dist.yml taskfile.dist.yaml'],
  [/^mise$/, 'mise.toml .mise.toml'],
  [/^rake$/, 'rakefile rakefile.rb'],
  [/^composer$/, 'composer.json'],
  [/^gradlew?$/, 'build.gradle build.gradle.kts settings.gradle settings.gradle.kts'],
  [/^mvnw?$/, 'pom.xml'],
  [/^cargo make$/, 'makefile.toml'],
  [/^mage$/, 'magefile.go'],
  [/^gulp$/, 'gulpfile.js gulpfile.mjs gulpfile.ts'],
  [/^grunt$/, 'gruntfile.js'],
  [/^tox$/, 'tox.ini tox.toml'],
  [/^nox$/, 'noxfile.py'],
  [/^(invoke|inv)$/, 'tasks.py'],
  [/^(poe|hatch run|pdm run)$/, 'pyproject.toml'],
  [/^pixi run$/, 'pixi.toml'],
  [/^(pre-commit|prek)$/, '.pre-commit-config.yaml'],
  [/^lefthook$/, 'lefthook.yml .lefthook.yml lefthook.yaml'],
];

/** With one of these words, a runner also takes its commands from the packages below it. */
export const WORKSPACES = /^(turbo|nx|lerna|workspaces?|-(r|w|ws|F)|--(recursive|filter|workspaces?)(=.*)?)$/;

/** It gives none for a program that is no task runner. */
export function filesOfRunner(program: string, firstArgument = ''): string[] {
  const name = program.replace(/\.(exe|cmd|bat)$/, '');
  return RUNNERS.flatMap(([runner, files]) =>
    runner.test(name) || runner.test(`${name} ${firstArgument}`) ? files.split(' ') : [],
  );
}
