// Which files are code that a host runs without a prompt. docs/gate.md has the table of these rules.

import { type FileTree, joinPath, nameOf, parentPath } from '../../core/file-tree.js';
import { foldName } from '../../core/fold-name.js';
import { INTERPRETER } from '../../core/shell.js';
import { isDefinition, type Role } from '../../hosts/host.js';
import { OWN_FOLDERS } from '../../hosts/unread.js';
import type { ProjectFile } from '../discover.js';
import { pathsNamedBy } from './named-paths.js';
import type { Program } from './survey.js';

/** Each word of a command is tried in each folder from which it may go. A long word counts more than once. */
const MAX_LOOKUPS = 1_000_000;

const NOT_CODE =
  /\.(md[cx]?|markdown|txt|rst|png|jpe?g|gif|svg|webp|avif|bmp|ico)$|^(licen[cs]e|notice|copying|authors|changelog|readme|\.git(ignore|keep|attributes))$/;

const REASONS = {
  named: 'A hook, a server, a command or a grant names this file.',
  skill: 'It is code in a skill that runs commands without a prompt.',
  plugin: 'It is code in a plugin that runs something by itself.',
  own: "It is code in a host's own folder, which runs something by itself.",
  folder: 'It is code in a folder from which a command runs programs.',
  unknown: 'It lies beside a file that cannot be read, and that may name it.',
} as const;

type Reason = keyof typeof REASONS;

export class Code {
  readonly #tree: FileTree;
  /** These three hold folded paths. */
  readonly #named = new Set<string>();
  readonly #folders = new Map<string, Reason>();
  readonly #skillFolders = new Set<string>();
  #lookupsLeft = MAX_LOOKUPS;

  constructor(tree: FileTree) {
    this.#tree = tree;
  }

  get isComplete(): boolean {
    return this.#lookupsLeft >= 0;
  }

  add({ roles }: ProjectFile, programs: readonly Program[]): void {
    for (const { kind, path = '' } of roles)
      if (kind === 'skill') this.#skillFolders.add(foldName(parentPath(path)));
    for (const program of programs) {
      const { role, kind, lines, isUnknown } = program;
      const { home, path = '' } = role;
      const namesScript = this.#addNamed(program);
      if (isUnknown)
        this.#watch(
          isDefinition(role) ? parentPath(path) : (home?.folder ?? parentPath(path)),
          role.kind === 'skill' ? 'skill' : 'unknown',
        );
      if (role.kind === 'skill') this.#watch(parentPath(path), 'skill');

      const mayRunAny =
        kind === 'grant' &&
        lines.some(
          (line) => line === '*' || (INTERPRETER.test(line.split(/[ :]/, 1)[0] ?? '') && line.endsWith('*')),
        );
      const runsInHome = kind === 'service' || (role.kind === 'command' && (namesScript || mayRunAny));
      if (!home || !runsInHome || role.kind === 'marketplace') continue;
      if (home.plugin !== undefined) this.#watch(home.folder, 'plugin');
      else if (OWN_FOLDERS.includes(foldName(nameOf(home.folder)))) this.#watch(home.folder, 'own');
      // `.github` holds much else, so there only the folder of the hooks counts.
      else if (role.kind === 'unread' && role.root !== path) this.#watch(parentPath(path), 'own');
    }
  }

  #watch(folder: string, reason: Reason): void {
    const folded = foldName(folder);
    const known = this.#folders.get(folded);
    if (known === undefined || reason === 'unknown' || (reason === 'skill' && known !== 'unknown'))
      this.#folders.set(folded, reason);
  }

  /** Tells whether one of the words is a file of code that is there. */
  #addNamed({ role, lines }: Program): boolean {
    const starts = new Set(startsOf(role));
    let namesScript = false;
    this.#lookupsLeft -= lines.reduce((sum, { length }) => sum + length / 10, 0);
    if (!this.isComplete) return true;
    const { files, folders } = pathsNamedBy(lines);

    // A folder that is named joins the starts, since a command may run in it.
    for (const start of starts) {
      for (const word of files) {
        const path = joinPath(start, word);
        this.#lookupsLeft -= Math.ceil(path.length / 200);
        if (!this.isComplete) return true;
        this.#named.add(foldName(path));
        const { kind } = this.#tree.resolve(path);
        if (kind === 'folder' && starts.size < 20) starts.add(path);
        namesScript ||= kind === 'file' && !NOT_CODE.test(foldName(nameOf(path)));
      }
      for (const word of folders)
        if (joinPath(start, word) !== start) this.#watch(joinPath(start, word), 'folder');
    }
    return namesScript;
  }

  isNamed(path: string): boolean {
    return this.#named.has(foldName(path));
  }

  /** Why a change to this file is for review, as a sentence. A file that we read is compared by its meaning instead. */
  reasonToReview({ path, real, roles }: ProjectFile): string | undefined {
    if (this.isNamed(path) || this.isNamed(real)) return REASONS.named;
    if (roles.length > 0) return undefined;
    const isCode = !NOT_CODE.test(foldName(nameOf(path)));
    let isInSkill = false;
    for (let folder = parentPath(foldName(path)); ; folder = parentPath(folder)) {
      const reason = this.#folders.get(folder);
      const isOfHome = reason === 'plugin' || reason === 'own';
      if (reason && (isCode || reason === 'unknown') && !(isInSkill && isOfHome)) return REASONS[reason];
      isInSkill ||= this.#skillFolders.has(folder);
      if (folder === '/') return undefined;
    }
  }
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
