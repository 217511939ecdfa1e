import * as nodeFs from 'node:fs';

/** The part of `node:fs` that reading takes. It is spelled out so that a user needs no types for Node. */
export interface FileSystem {
  realpathSync: ((path: string) => string | Uint8Array) & { native?(path: string): string | Uint8Array };
  statSync(path: string): { isDirectory(): boolean };
  statSync(
    path: string,
    options: { bigint: true },
  ): Readonly<Record<'dev' | 'ino' | 'nlink', number | bigint>>;
  lstatSync(path: string): unknown;
  opendirSync(path: string): { readSync(): FolderEntry | null; closeSync(): void };
  openSync(path: string, flags: number): number;
  fstatSync(descriptor: number): { readonly size: number | bigint; isFile(): boolean };
  readSync(descriptor: number, into: Uint8Array, offset: number, length: number, position: number): number;
  closeSync(descriptor: number): void;
}

export interface FolderEntry {
  readonly name: string | Uint8Array;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

export function kindOf(entry: FolderEntry): 'file' | 'folder' | 'link' {
  return entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'file';
}

export const DISK: FileSystem = nodeFs;
