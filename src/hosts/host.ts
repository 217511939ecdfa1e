// What a host's table says: which files it loads, and with which reader. The engine does the looking.
import type { Profile } from '../core/decoders/profile.js';
import type { OneOf } from '../core/one-of.js';
import type { Fact } from './fact.js';
import type { Naming } from './naming.js';
import type { Reader } from './reader.js';

/** A program that loads definitions. Each host's `layout.ts` has one. Paths and names are in lower case. */
export interface Host<Name extends string = string> {
  /** The name of its preset. */
  readonly name: Name;
  /** What people call it. */
  readonly title: string;
  /** The newest version that its table was compared with. */
  readonly version?: string;
  /** What its table rests on: each source, whether it was read or run, and its date. */
  readonly sources: readonly string[];
  readonly facts: readonly Fact[];
  /** The readers of its public profiles, for a file that is checked by itself against a profile. */
  readonly readers: readonly Reader[];

  // Where its files lie.

  /**
   * The folders that hold nothing but its files, wherever they lie. Any configuration file in one is for review, and so
   * is a dot file that is named after one, such as `.cursorignore`.
   */
  readonly folders: readonly string[];
  /** Each path goes from the folder in which the host is started, which may be any folder. */
  readonly roots: readonly Root[];
  /** Files that show that it is in use. So does one of its `folders`, and any file in a folder among its own roots. */
  readonly signs?: readonly string[];
  /** A setting whose keys name more folders of skills. They are read as its first root of skills is. */
  readonly skillLocations?: { readonly file: string; readonly key: string };
  /** For Markdown in no root. The first match counts. */
  readonly fallbacks: readonly Fallback[];
  readonly plugins?: PluginFormat;
  readonly userFolder?: UserFolder;

  // How it appears in the files of other programs.

  /** How its keys begin in `.vscode/settings.json` and `*.code-workspace`, up to a dot. */
  readonly editorKeys?: readonly string[];
  /** What a workflow says to run it: an action without its version or subfolder, or a command or package as a whole word. */
  readonly inWorkflows?: { readonly actions: readonly string[]; readonly programs: readonly string[] };

  // What it calls things.

  /** Its names for the tools that run commands, that write files and that reach the network. */
  readonly tools?: Readonly<Record<'shell' | 'edit', readonly string[]>> & {
    readonly network?: readonly string[];
  };
  /** The values of a mode under which some kinds of tool need no prompt. */
  readonly modes?: Readonly<Record<string, readonly ToolKind[]>>;
  /** It runs a tool without a prompt unless a rule says otherwise. */
  readonly allowsByDefault?: boolean;
  /** A rule for its shell covers every command that starts with the rule's words. */
  readonly matchesPrefixes?: boolean;
  /** The agents that it brings itself. A file of such a name replaces or changes one. */
  readonly builtInAgents?: readonly string[];
  /** It loads both of two definitions that have one name. */
  readonly keepsDuplicates?: boolean;
}

export type ToolKind = 'shell' | 'edit' | 'network';

/** What a host itself writes into its folder in the user's home. Each pattern tests an absolute path. */
export interface UserFolder {
  /** Transcripts, task lists, caches and the like. None of them configures the host. */
  readonly records: RegExp;
  /** The copies of the installed plugins, which are the ones that the host loads, and the folder above them. */
  readonly installedPlugins: RegExp;
  /** A clone of each marketplace that the user has added, with all of its plugins, installed or not. */
  readonly marketplaceClones: { readonly path: RegExp; readonly beside: string };
}

/** A definition is a Markdown file with a header. */
const DEFINITION_KINDS = ['skill', 'command', 'agent', 'prompt', 'instructions'] as const;

export type Kind =
  | (typeof DEFINITION_KINDS)[number]
  | 'plugin'
  | 'marketplace'
  | 'entry'
  | 'settings'
  | 'hooks'
  | 'servers'
  | 'language-servers'
  | 'monitors'
  | 'sidecar'
  | 'unread';

/** A folder, or one file, from which a host loads one kind of thing. */
export interface Root {
  readonly path: string;
  readonly kind: Kind;
  readonly reader: Reader;
  /** Tests a file's path below the folder, in lower case, so it matches what any system may load. Absent if the root is a file. */
  readonly holds?: RegExp | undefined;
  /** Those of its files that the host passes over. */
  readonly skips?: readonly Skip[];
  /** A file with no header is no definition here. */
  readonly optional?: boolean;
  readonly nameOf?: Naming | undefined;
  /** In a plugin, it counts only if no other root of its kind is there. */
  readonly lastResort?: boolean;
  /** The kind under which a manifest names more such files, if that is not its own. */
  readonly declaredAs?: Kind;
  /** Gives the paths, from the project, of the files that the host loads in place of the one at this path below the root. */
  readonly overriddenBy?: (below: string) => readonly string[];
  /** It counts only beside one of these names. */
  readonly beside?: readonly string[];
  /**
   * Whether a file here is written for this host. By default it is, unless it lies in another host's folder or in
   * `.agents`. A file that is not is checked for this host only where the host is in use.
   */
  readonly isOwn?: boolean;
}

export interface Skip {
  /** Tests the path below the root, as it is spelled. */
  readonly when: RegExp;
  readonly message: string;
  readonly hint: string;
  /** No system loads the file, and it was hardly put there on purpose. */
  readonly isCertain?: boolean;
}

export interface Fallback extends Pick<Root, 'kind' | 'reader' | 'skips' | 'optional'> {
  /** Tests the folded path from the top of the project. */
  readonly holds: RegExp;
  /** The preset `auto` uses it too. Otherwise the host must be named. */
  readonly auto?: boolean;
}

/** A folder becomes a plugin when it holds a manifest, or when a marketplace above it lists it. */
export interface PluginFormat {
  /** Those that it takes. A manifest of another host counts only where this host is asked for by name. */
  readonly manifests: readonly ManifestFormat[];
  /** Relative to the plugin. A path that a manifest names is read as the first root of its kind is. */
  readonly roots: readonly Root[];
  /** The kinds whose usual folder is no longer read once a manifest names others. */
  readonly replaces: readonly Kind[];
  /** The files by which a plugin is known that has no manifest. */
  readonly signs?: readonly string[];
  /** Stands between the plugin's name and a definition's. Without it, names have no prefix. */
  readonly separator?: string;
}

export interface ManifestFormat {
  /** From the folder that it describes. */
  readonly path: string;
  /** A marketplace lists plugins, and does not make its own folder one. */
  readonly kind: 'plugin' | 'marketplace';
  readonly reader: Reader;
  readonly isOwn: boolean;
}

/** A host's own folder, or a plugin. */
export interface Home {
  readonly folder: string;
  /** The plugin's name. Absent for a host's own folder. */
  readonly plugin?: string | undefined;
  /** A marketplace lists it. */
  readonly isListed?: boolean;
}

/**
 * How far a host has a say over a file.
 *
 * - `owner`: the file is written for it. It reports everything.
 * - `guest`: the preset names it. It reports only what it loses.
 * - `guessed`: something shows that it is in use. It reports what it loses, as warnings.
 * - `doubtful`: it could load the file, but probably does not. It reports nothing, and only the gate compares it.
 */
export type Standing = 'owner' | 'guest' | 'guessed' | 'doubtful';

/** One way in which a host loads a file. */
export type Role = OneOf<RoleInRoot | RoleByFallback | RoleByProfile>;

interface HowRead {
  /** Absent for a user's own profile, and for an unread file that is no single host's. */
  readonly host: Host | undefined;
  readonly reader: Reader;
  /** The reader's, or one that extends it. */
  readonly profile: Profile;
  readonly standing: Standing;
  /** With no header, the file is no definition and is passed over. */
  readonly optional?: boolean | undefined;
}

/** The file lies where its host looks. */
export interface RoleInRoot extends HowRead {
  readonly kind: Kind;
  /** The path by which the host reaches the file. */
  readonly path: string;
  /** The root's folder, or the file's own path if the root is the file. */
  readonly root: string;
  /** Absent for a file that lies directly in the project, such as its list of servers. */
  readonly home: Home | undefined;
  /** The folder in which the host is started. A plugin has none, since it serves any project. */
  readonly project: string | undefined;
  readonly nameOf?: Naming | undefined;
  /** Why the host passes over the file. */
  readonly skipped?: Skip | undefined;
  /** A manifest or a setting names its root. */
  readonly isDeclared?: boolean | undefined;
}

/** The file lies in no root, and only its path suggests what it is. */
export interface RoleByFallback extends HowRead {
  readonly kind: Kind;
  readonly path: string;
  readonly skipped?: Skip | undefined;
}

/** The caller or the config chose a profile. A file that is checked by itself has no path. */
export interface RoleByProfile extends HowRead {
  readonly path?: string;
}

/** The role of something that stands inside a file, such as an entry of a marketplace. */
export function roleOfPart(
  whole: Role,
  kind: Kind,
  reader: Reader,
  own: Partial<Pick<RoleInRoot, 'home' | 'nameOf'>>,
): RoleInRoot {
  const { path = '', root = path, home, project } = whole;
  return { ...whole, path, root, home, project, kind, reader, profile: reader.profile, ...own };
}

export function isDefinition({ kind, reader }: Role): boolean {
  return kind === undefined ? reader.format === undefined : DEFINITION_KINDS.some((each) => each === kind);
}

export function isManifest({ kind }: Role): boolean {
  return kind === 'plugin' || kind === 'marketplace';
}
