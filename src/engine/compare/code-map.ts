// Which files of one tree are code that a host may run without a prompt. docs/gate.md has the table of these rules.
import { MAX_JSON_BYTES, MAX_PATH_LENGTH } from '../../core/file-limits.js';
import {
  childPath,
  contentOf,
  type FileTree,
  joinPath,
  nameOf,
  parentPath,
  type Reached,
  textIn,
} from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { childOf } from '../../core/header/tree.js';
import { parseJson } from '../../core/json.js';
import { INTERPRETER } from '../../core/shell.js';
import { matchesWildcards } from '../../core/wildcards.js';
import { isDefinition, type Role } from '../../hosts/host.js';
import { OWN_FOLDERS } from '../../hosts/hosts.js';
import type { ProjectFile } from '../discover.js';
import { type NamedPaths, pathsNamedBy } from './named-paths.js';
import type { Program } from './programs.js';

/** Each word of a command is tried in each folder that it may start from. A long word counts more than once. */
const MAX_LOOKUPS = 1_000_000;

/** As in `cd a && cd b`. */
const MAX_CHANGES_OF_FOLDER = 2;

const NOT_CODE =
  /\.(md[cx]?|markdown|png|jpe?g|gif|svg|webp|avif|bmp|ico)$|^((un)?licen[cs]e|copying|notice)(-(mit|apache|bsd|[al]?gpl)[\d.-]*)?(\.(txt|rst))?$|^\.gitattributes$/;

/** A program reads such a file, and so it loads nothing from its folder. The manifest of a build is no such file. */
const DATA =
  /(?<!^cargo|^pom)\.(json[lc5]?|ya?ml|toml|ini|cfg|conf|xml|txt|csv|log|lock|env|wav|mp3|aiff)$|^\.(env\b|\w+(rc|ignore)$)/;

/** What interpreters add to a path that is no file. */
const ENDINGS = ['.js', '.cjs', '.mjs', '.jsx', '.ts', '.mts', '.cts', '.tsx', '.py'];

/** Why a change to a file is for review. */
export interface Reason {
  /**
   * A command has `named` the file, or it is the file of a `runner` that a command starts. Or it lies `beside` a named
   * script, in a named `folder`, or in a `skill`, a `plugin` or a host's `own` folder that runs something. Or an
   * `unreadable` file may name it, or the config has it `watched`.
   */
  readonly rule:
    | 'named'
    | 'runner'
    | 'beside'
    | 'folder'
    | 'skill'
    | 'plugin'
    | 'own'
    | 'unreadable'
    | 'watched';
  /** The path of the file that has the command. */
  readonly by: string;
  /** That file has no command that we know of, but only a text that may be a path. */
  readonly isOnlyText?: boolean;
}

/** Where several rules reach one folder, the one that takes in the most files holds. */
const REACH: readonly Reason['rule'][] = ['own', 'plugin', 'beside', 'folder', 'skill', 'unreadable'];

export class CodeMap {
  readonly #tree: FileTree;
  // These five hold folded paths.
  readonly #named = new Map<string, Reason>();
  readonly #globs = new Map<string, Reason>();
  readonly #taskFiles = new Map<string, Reason>();
  readonly #folders = new Map<string, Reason>();
  readonly #skillFolders = new Set<string>();
  /** A file that cannot be read may name any code. */
  #anywhere: Reason | undefined;
  #lookupsLeft = MAX_LOOKUPS;

  constructor(tree: FileTree, files: Iterable<ProjectFile>, programs: readonly Program[]) {
    this.#tree = tree;
    for (const { roles } of files) {
      // A `SKILL.md` that no host finds there does not set its folder apart from the rest of a plugin.
      for (const { kind, root, skipped, path = '' } of roles)
        if (kind === 'skill' && root !== undefined && !skipped)
          this.#skillFolders.add(foldName(parentPath(path)));
    }
    for (const program of programs) this.#add(program);
  }

  /** False if the commands name too many paths to try. */
  get isComplete(): boolean {
    return this.#lookupsLeft >= 0;
  }

  isNamed(path: string): boolean {
    return this.#named.has(foldName(path));
  }

  /** A file that has a role is compared by its meaning, so it is code only if a command names it. */
  reasonFor({ path, real, roles }: ProjectFile): Reason | undefined {
    const folded = foldName(path);
    const named = this.#named.get(folded) ?? this.#named.get(foldName(real));
    if (named || roles.length > 0) return named;

    const isCode = !NOT_CODE.test(nameOf(folded));
    const matched = isCode ? this.#globFor(folded) : undefined;
    if (matched) return matched;
    let isInSkill = false;
    for (let folder = folded; folder !== '/'; ) {
      folder = parentPath(folder);
      const reason = this.#folders.get(folder);
      const sparesSkills = reason?.rule === 'plugin' || reason?.rule === 'own';
      if (reason && (isCode || reason.rule === 'unreadable') && !(isInSkill && sparesSkills)) return reason;
      isInSkill ||= this.#skillFolders.has(folder);
    }
    return (
      (isCode ? this.#anywhere : undefined) ??
      this.#taskFiles.get(folded) ??
      this.#taskFiles.get(`*${nameOf(folded)}`)
    );
  }

  #globFor(path: string): Reason | undefined {
    for (const [glob, reason] of this.#globs) {
      if (!this.#spend((glob.length * path.length) / 1000)) break;
      if (mayMatchGlob(glob, path)) return reason;
    }
    return undefined;
  }

  #spend(lookups: number): boolean {
    this.#lookupsLeft -= Math.ceil(lookups);
    return this.isComplete;
  }

  /** A skill, a plugin and a host's own folder are each one program, whose files may load each other. */
  #add(program: Program): void {
    const { role, kind, lines } = program;
    const { home, path = '' } = role;
    const namesScript = lines.filter((line) => this.#addLine(line, program)).length > 0;
    if (kind === 'unreadable') this.#anywhere ??= { rule: kind, by: path };
    if (role.kind === 'skill') this.#addFolder(parentPath(path), 'skill', path);
    else if (kind === 'unreadable')
      this.#addFolder((!isDefinition(role) && home?.folder) || parentPath(path), kind, path);

    const runsScript = namesScript || (kind === 'grant' && lines.some(approvesAnyScript));
    // The grants in a manifest are those of its commands.
    const isCommand = role.kind === 'command' || role.kind === 'plugin' || role.kind === 'entry';
    const runsInHome =
      kind === 'service' || kind === 'unreadable' || (runsScript && (isCommand || kind === 'unknown-key'));
    if (!home || !runsInHome || role.kind === 'marketplace') return;
    if (home.plugin !== undefined) this.#addFolder(home.folder, 'plugin', path);
    else if (OWN_FOLDERS.includes(foldName(nameOf(home.folder)))) this.#addFolder(home.folder, 'own', path);
    // A folder such as `.github` holds much else, so there only the folder of the hooks counts.
    else if (!isDefinition(role) && role.root !== path) this.#addFolder(parentPath(path), 'own', path);
  }

  #addFolder(folder: string, rule: Reason['rule'], by: string, isOnlyText = false): void {
    const known = this.#folders.get(foldName(folder));
    if (!known || REACH.indexOf(rule) > REACH.indexOf(known.rule))
      this.#folders.set(foldName(folder), { rule, by, isOnlyText });
  }

  /** Tells whether the line names a file of code that exists. */
  #addLine(line: string, { role, kind }: Program): boolean {
    if (!this.#spend(line.length / 10)) return true;
    const by = role.path ?? '';
    const isOnlyText = kind === 'setting' || kind === 'unknown-key';
    const named = pathsNamedBy(line);
    let namesCode = false;
    const addFile = (path: string): void => {
      const file = this.#resolve(path);
      const isCode = file?.kind === 'file' && !NOT_CODE.test(foldName(nameOf(path)));
      const isScript = isCode && (!DATA.test(foldName(nameOf(path))) || this.#tree.isExecutable?.(file.real));
      // Settings name many files that nothing runs.
      if (kind === 'setting' && !isScript) return;
      namesCode ||= isCode;
      if (!this.isNamed(path)) this.#named.set(foldName(path), { rule: 'named', by, isOnlyText });
      // A script that is a symlink loads its modules from beside its target.
      for (const each of isScript ? [path, file.real] : [])
        if (parentPath(each) !== '/') this.#addFolder(parentPath(each), 'beside', by, isOnlyText);
    };

    for (const start of this.#startsOf(role, named)) {
      const at = (words: Iterable<string>): string[] => Array.from(words, (word) => joinPath(start, word));
      for (const path of at(named.files)) addFile(path);
      if (kind === 'setting' || !this.isComplete) continue;

      const packages = at(named.started).flatMap((path) => this.#entriesOfPackage(path));
      const modules = [...at(named.modules), ...packages].flatMap((path) =>
        ENDINGS.map((ending) => path + ending),
      );
      const matches = at(named.globs).flatMap((glob) => this.#filesMatching(glob));
      for (const path of [...packages, ...modules, ...matches])
        if (this.#resolve(path)?.kind !== 'folder') addFile(path);
      for (const glob of at(named.globs)) this.#globs.set(foldName(glob), { rule: 'named', by, isOnlyText });
      for (const name of named.taskFiles)
        this.#taskFiles.set(name.startsWith('*') ? name : foldName(childPath(start, name)), {
          rule: 'runner',
          by,
        });

      const folders = [
        ...at(named.started),
        ...(kind === 'grant' ? at(named.globs).map(parentPath) : []),
        ...(kind === 'service' || kind === 'unknown-key' ? at(named.folders) : []),
      ];
      for (const folder of folders)
        if (folder !== start && folder !== '/') this.#addFolder(folder, 'folder', by, isOnlyText);
    }
    return namesCode;
  }

  #resolve(path: string): Reached | undefined {
    return this.#spend(path.length / 2000) && path.length <= MAX_PATH_LENGTH
      ? this.#tree.resolve(path)
      : undefined;
  }

  /** Where a relative path or one of the host's variables may start from. The command may also change to any folder that it names. */
  #startsOf({ path = '', home, project = '/' }: Role, { files }: NamedPaths): Set<string> {
    const starts = new Set(['/', parentPath(path), home?.plugin === undefined ? project : home.folder]);
    for (let changes = 0; changes < MAX_CHANGES_OF_FOLDER; changes++) {
      for (const start of [...starts]) {
        for (const word of this.isComplete ? files : [])
          if (this.#resolve(joinPath(start, word))?.kind === 'folder') starts.add(joinPath(start, word));
      }
    }
    return starts;
  }

  /** Where an interpreter starts a folder from, with or without their endings. */
  #entriesOfPackage(folder: string): string[] {
    if (this.#resolve(folder)?.kind !== 'folder') return [];
    const manifest = this.#tree.resolve(childPath(folder, 'package.json'));
    const text =
      manifest.kind === 'file' ? textIn(contentOf(this.#tree, manifest, MAX_JSON_BYTES)) : undefined;
    const { root } = parseJson(text ?? '');
    const main = root?.kind === 'map' ? childOf(root, 'main') : undefined;
    this.#spend((text?.length ?? 0) / 100);
    return ['package.json', 'index', '__main__', ...(main?.kind === 'scalar' ? [main.text] : [])].map(
      (name) => joinPath(folder, name),
    );
  }

  /** It looks only in a folder whose name has no wildcard. `#globs` has the files elsewhere, but not their neighbours. */
  #filesMatching(glob: string): string[] {
    const folder = this.#resolve(parentPath(glob.replace(/^\/\*\//, '/')));
    const entries = folder?.kind === 'folder' ? this.#tree.list(folder.real) : undefined;
    if (!folder || !entries?.ok || !this.#spend((entries.value.size * glob.length) / 100)) return [];
    return [...entries.value.keys()]
      .filter((name) => matchesWildcards(nameOf(glob), name) && !NOT_CODE.test(foldName(name)))
      .map((name) => childPath(folder.path, name));
  }
}

/** A wildcard among the folders may be `**` or the output of a command, so it stands for any number of them. */
function mayMatchGlob(glob: string, path: string): boolean {
  const folderOf = (each: string): string => each.slice(0, each.lastIndexOf('/') + 1);
  return (
    matchesWildcards(nameOf(glob), nameOf(path)) &&
    matchesWildcards(folderOf(glob).replaceAll('*/', '*'), folderOf(path))
  );
}

/** As `Bash`, `Bash(python*)`, `Bash(npx tsx *)` and `Bash(./scripts/*)` do. */
function approvesAnyScript(line: string): boolean {
  const [program = '', ...args] = line.split(' ');
  const isInterpreter = (word: string): boolean => INTERPRETER.test(word.replace(/\*$/, ''));
  if (program === '*' || (program.includes('/') && program.includes('*'))) return true;
  return line.endsWith('*') && [program, ...args.filter((arg) => arg !== '.')].some(isInterpreter);
}
