// Which files of one tree are code that a host runs without a prompt. docs/gate.md has the table of these rules.
import { MAX_JSON_BYTES } from '../../core/file-limits.js';
import {
  contentOf,
  type FileTree,
  holds,
  joinPath,
  nameOf,
  parentPath,
  type Reached,
  textIn,
} from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { findPair } from '../../core/header/tree.js';
import { parseJson } from '../../core/json.js';
import { INTERPRETER } from '../../core/shell.js';
import { matchesWildcards } from '../../core/wildcards.js';
import { isDefinition, type Role } from '../../hosts/host.js';
import { OWN_FOLDERS } from '../../hosts/unread.js';
import type { ProjectFile } from '../discover.js';
import { NODE_ENDINGS, pathsNamedBy } from './named-paths.js';
import type { Program } from './programs.js';

/** Each word of a command is tried in each folder that it may start from. A long word counts more than once. */
const MAX_LOOKUPS = 1_000_000;
const MAX_STARTS = 20;

const NOT_CODE =
  /\.(md[cx]?|markdown|txt|rst|png|jpe?g|gif|svg|webp|avif|bmp|ico)$|^(licen[cs]e|notice|copying|authors|changelog|readme|\.git(ignore|keep|attributes))$/;

/** Why a file counts as code. */
export interface Reason {
  /**
   * A command has `named` the file, or the `folder` that it lies in. Or it lies in a `skill`, a `plugin` or a host's
   * `own` folder that runs something, or a file whose content is `unknown` may name it. Or it is itself `loaded`.
   */
  readonly rule: 'named' | 'folder' | 'skill' | 'plugin' | 'own' | 'unknown' | 'loaded';
  /** The path of the file that has the command. */
  readonly by: string;
}

/** Where several rules reach one folder, the one that takes in the most files holds. */
const REACH: readonly Reason['rule'][] = ['own', 'plugin', 'folder', 'skill', 'unknown'];

export class CodeMap {
  readonly #tree: FileTree;
  // These four hold folded paths.
  readonly #named = new Map<string, Reason>();
  readonly #folders = new Map<string, Reason>();
  readonly #globs = new Map<string, Reason>();
  readonly #skillFolders = new Set<string>();
  /** A file that cannot be read may name any code. */
  #anywhere: Reason | undefined;
  #lookupsLeft = MAX_LOOKUPS;

  constructor(tree: FileTree, files: Iterable<ProjectFile>, programs: readonly Program[]) {
    this.#tree = tree;
    for (const { roles } of files) {
      for (const { kind, path = '' } of roles)
        if (kind === 'skill') this.#skillFolders.add(foldName(parentPath(path)));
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
    const named = this.#named.get(foldName(path)) ?? this.#named.get(foldName(real));
    if (named || roles.length > 0) return named;

    const isCode = !NOT_CODE.test(foldName(nameOf(path)));
    let isInSkill = false;
    for (let folder = foldName(path); folder !== '/'; ) {
      folder = parentPath(folder);
      const reason = this.#folders.get(folder);
      const sparesSkills = reason?.rule === 'plugin' || reason?.rule === 'own';
      if (reason && (isCode || reason.rule === 'unknown') && !(isInSkill && sparesSkills)) return reason;
      isInSkill ||= this.#skillFolders.has(folder);
    }
    return isCode ? (this.#globFor(foldName(path)) ?? this.#anywhere) : undefined;
  }

  #globFor(path: string): Reason | undefined {
    for (const [glob, reason] of this.#globs) {
      this.#lookupsLeft -= Math.ceil((glob.length * path.length) / 1000);
      if (!this.isComplete) break;
      if (mayMatchGlob(glob, path)) return reason;
    }
    return undefined;
  }

  #add(program: Program): void {
    const { role, kind, lines } = program;
    const { home, path = '' } = role;
    const namesScript = this.#addNamedPaths(program);
    if (kind === 'unknown') this.#anywhere ??= { rule: kind, by: path };
    if (role.kind === 'skill') this.#addFolder(parentPath(path), 'skill', path);
    else if (kind === 'unknown')
      this.#addFolder((!isDefinition(role) && home?.folder) || parentPath(path), 'unknown', path);

    const runsScript = namesScript || (kind === 'grant' && lines.some(approvesAnyScript));
    // The grants in a manifest are those of its commands.
    const isCommand = role.kind === 'command' || role.kind === 'plugin' || role.kind === 'entry';
    const runsInHome = kind === 'service' || kind === 'unknown' || (isCommand && runsScript);
    if (!home || !runsInHome || role.kind === 'marketplace') return;
    if (home.plugin !== undefined) this.#addFolder(home.folder, 'plugin', path);
    else if (OWN_FOLDERS.includes(foldName(nameOf(home.folder)))) this.#addFolder(home.folder, 'own', path);
    // `.github` holds much else, so there only the folder of the hooks counts.
    else if (role.kind === 'unread' && role.root !== path) this.#addFolder(parentPath(path), 'own', path);
  }

  #addFolder(folder: string, rule: Reason['rule'], by: string): void {
    const known = this.#folders.get(foldName(folder));
    if (!known || REACH.indexOf(rule) > REACH.indexOf(known.rule))
      this.#folders.set(foldName(folder), { rule, by });
  }

  /** Tells whether one of the paths is a file of code that exists. */
  #addNamedPaths({ role, kind: kindOfProgram, lines }: Program): boolean {
    this.#lookupsLeft -= lines.reduce((sum, { length }) => sum + length / 10, 0);
    if (!this.isComplete) return true;
    const { home, path: by = '' } = role;
    const { files, folders, globs } = pathsNamedBy(lines);
    const starts = new Set(startsOf(role));
    let namesScript = false;

    for (const start of starts) {
      for (const word of files) {
        const path = joinPath(start, word);
        this.#lookupsLeft -= Math.ceil(path.length / 200);
        if (!this.isComplete) return true;
        const reached = this.#tree.resolve(path);
        const { kind } = reached;
        if (!this.isNamed(path)) {
          for (const named of [path, ...mainFilesOf(this.#tree, reached)])
            if (!this.isNamed(named)) this.#named.set(foldName(named), { rule: 'named', by });
        }
        namesScript ||= kind === 'file' && !NOT_CODE.test(foldName(nameOf(path)));
        if (kind !== 'folder') continue;
        // The command may run in this folder, so the other words are tried from there too.
        if (starts.size < MAX_STARTS) starts.add(path);
        const isInHome = home !== undefined && path !== home.folder && holds(home.folder, path);
        if (kindOfProgram === 'service' && isInHome && word.includes('/'))
          this.#addFolder(path, 'folder', by);
      }
      for (const word of folders)
        if (joinPath(start, word) !== start) this.#addFolder(joinPath(start, word), 'folder', by);
      for (const glob of globs) this.#globs.set(foldName(joinPath(start, glob)), { rule: 'named', by });
    }
    return namesScript;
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

/** Node starts a folder from the `main` of its package.json. */
function mainFilesOf(tree: FileTree, file: Reached): string[] {
  if (file.kind !== 'file' || nameOf(file.path) !== 'package.json') return [];
  const { root } = parseJson(textIn(contentOf(tree, file, MAX_JSON_BYTES)) ?? '');
  const main = root?.kind === 'map' ? findPair(root, 'main')?.value : undefined;
  if (main?.kind !== 'scalar') return [];
  return ['', ...NODE_ENDINGS].map((ending) => joinPath(parentPath(file.path), main.text + ending));
}

/** As `Bash`, `Bash(python*)`, `Bash(npx tsx *)` and `Bash(./scripts/*)` do. */
function approvesAnyScript(line: string): boolean {
  const [program = '', ...args] = line.split(' ');
  const isInterpreter = (word: string): boolean => INTERPRETER.test(word.replace(/\*$/, ''));
  if (program === '*' || (program.includes('/') && program.includes('*'))) return true;
  return line.endsWith('*') && [program, ...args.filter((arg) => arg !== '.')].some(isInterpreter);
}

/** Where a relative path or one of the host's variables may start from. */
function startsOf({ path = '', home, project }: Role): string[] {
  return [
    '/',
    parentPath(path),
    ...(home?.plugin === undefined ? [] : [home.folder]),
    ...(project === undefined ? [] : [project]),
  ];
}
