// What a host's table can say. The tables are data and small pure functions; all that acts on them lies elsewhere.
import type { Decoder } from '../core/decoders/core.js';
import type { Profile } from '../core/decoders/profile.js';
import type { FieldTable } from '../core/decoders/struct.js';
import type { DiagnosticCode } from '../core/diagnostics/diagnostic.js';
import type { Remark } from '../core/diagnostics/fault.js';
import type { Document } from '../core/header/document.js';

export type Metadata = Readonly<Record<string, unknown>>;

/** A program that loads definitions. */
export interface Host<Name extends string = string> {
  /** The name of its preset. */
  readonly name: Name;
  /** What people call it. */
  readonly title: string;
  /** What the table rests on: each source, whether it was read or run, and its date. docs/hosts.md lists them. */
  readonly sources: readonly string[];
  readonly readings: readonly Reading[];
  /** The names of its own folders, wherever they lie. */
  readonly homes: readonly string[];
  /** Relative to a home. */
  readonly roots: readonly Root[];
  /** For files in no root. The first match counts. */
  readonly fallbacks: readonly Fallback[];
  /** Each `path` is a glob, from the top of the repository. */
  readonly carriers?: readonly Carrier[];
  /** The keys, at any depth of a header, a manifest or a carrier, below which it finds what to run. */
  readonly runKeys?: readonly string[];
  /** The tools and values that let a definition run anything. The gate shows them first. */
  readonly riskiest?: readonly string[];
  readonly plugins?: PluginFormat;
}

/** How a host reads the files of one profile, and of any profile that extends it, where that differs from how they decode. */
export interface Reading {
  readonly profile: Profile;
  /** What the host ends up with: its aliases resolved, and what it drops gone. */
  readonly effective?: (metadata: Metadata) => Metadata;
  /** The keys that the host disregards in this record. Their authors believe in them, so a change is for review. */
  readonly ignores?: (metadata: Metadata) => readonly string[];
  /** Whether the definition can use a tool, where no list of tools says so. */
  readonly mayUse?: (metadata: Metadata, tool: string) => boolean;
  /** A sentence on what the host does with a header that the profile refuses, where that is always the same. */
  readonly onRefusal?: string;
  /** What is particular to this host in each rule. */
  readonly remarks?: Readonly<Partial<Record<DiagnosticCode, readonly Inspection[]>>>;
  /** The commands that the host runs when it loads this body. */
  readonly commandsIn?: (body: string) => string[];
}

export type Inspection = (analysis: Analysis) => readonly Remark[];

/** A structurally sound file, in one of its roles. */
export interface Analysis {
  readonly role: Role;
  readonly document: Document;
  readonly fields: FieldTable;
  /** The fields that decoded, even if others did not. */
  readonly values: Metadata;
  readonly failedKeys: readonly string[];
}

export type Kind = 'skill' | 'command' | 'agent' | 'prompt' | 'instructions';

/** One way in which a file may be loaded. A file that is checked by itself has a profile and no more. */
export interface Role {
  readonly profile: Profile;
  readonly host?: Host | undefined;
  readonly kind?: Kind;
  /** The path by which the host reaches the file, with `/`. */
  readonly path?: string;
  /** With neither a header nor a near miss, the file is no definition. */
  readonly optional?: boolean | undefined;
  /** Why the host passes over the file, if it does. */
  readonly skipped?: string | undefined;
  /** The name of the plugin that loads it. */
  readonly plugin?: string | undefined;
  /** A manifest names its root. */
  readonly declared?: boolean | undefined;
  /** It comes from a fallback after the first that matches. Only the gate heeds it, and only to compare. */
  readonly doubtful?: boolean;
  /** Present if an anchored root holds the file. */
  readonly naming?:
    | undefined
    | {
        /** Two definitions of one name clash only within a scope. */
        readonly scope: string;
        readonly of: (declared: string | undefined) => string | undefined;
      };
}

/** A folder, or a file, from which a host loads one kind of definition. */
export interface Root {
  readonly path: string;
  readonly kind: Kind;
  readonly profile: Profile;
  /** Tests a file's path below the root. It takes in whatever some system may load. */
  readonly holds: RegExp;
  /** Those of the files that it holds which the host passes over. */
  readonly skips?: readonly { readonly when: RegExp; readonly because: string }[];
  readonly optional?: boolean;
  readonly nameOf: Naming;
  /** The kind with which it shares its names, if not its own. */
  readonly sharesNamesWith?: Kind;
  /** In a plugin, it counts only if no other root of its kind is there. */
  readonly lastResort?: boolean;
}

/** Gives the name under which the host loads a file, if it has one. */
export type Naming = (file: {
  readonly path: string;
  /** The path below the root, or the file's name if the root is the file. */
  readonly below: string;
  /** The header's `name`. */
  readonly declared: string | undefined;
}) => string | undefined;

export interface Fallback {
  /** Tests the path, from the top, of a Markdown file that is no README. */
  readonly holds: RegExp;
  readonly kind: Kind;
  readonly profile: Profile;
  readonly skips?: Root['skips'];
  readonly optional?: boolean;
  /** Such a path is this host's beyond doubt, so the preset `auto` uses it too. */
  readonly auto?: boolean;
}

/** A file, or a folder of files, that is no definition but carries authority. */
export interface Carrier {
  readonly path: string;
  /** Completes the sentence "It …". */
  readonly does: string;
  /** It counts only if one of these names stands in the plugin too, or where a glob's leading `**` ends. */
  readonly beside?: readonly string[];
  /** As in a manifest. A carrier that has such keys is a list of packages, and names no file to run. */
  readonly descriptive?: readonly string[];
}

/** A folder becomes a plugin when it holds a manifest, or when a manifest above it lists it. */
export interface PluginFormat {
  readonly manifests: readonly ManifestFormat[];
  /** Relative to the plugin. A declared path is read as the first of its kind is. */
  readonly roots: readonly Root[];
  /** Relative to the plugin. */
  readonly carriers: readonly Carrier[];
  /** Stands between the plugin's name and a definition's. Without it, names have no prefix. */
  readonly separator?: string;
}

export interface ManifestFormat {
  /** From the folder that it describes. */
  readonly path: string;
  /** It lists plugins, and does not make its own folder one. */
  readonly listsPlugins?: boolean;
  /** `leadsOutside` tells whether a link takes a path, which looks as if it stays inside, out of that folder. */
  readonly reader: (leadsOutside: (path: string) => boolean) => Decoder<readonly Declaration[]>;
  /** Dotted paths of the keys that only describe. `*` stands for each item of a list. */
  readonly descriptive: readonly string[];
}

/** What a manifest says of one plugin. */
export interface Declaration {
  /** Where the plugin lies, from the folder of a manifest that lists plugins. Absent in a plugin's own. */
  readonly listedAt?: string;
  readonly name: string | undefined;
  /** Relative to the plugin. */
  readonly paths: readonly { readonly kind: Kind; readonly path: string; readonly name?: string }[];
  /** Definitions whose text stands in the manifest itself. */
  readonly inline: readonly { readonly kind: Kind; readonly name: string; readonly content: string }[];
  /** The kinds whose usual folder is no longer read. */
  readonly replaces: readonly Kind[];
}
