// Reads a folder or a zip into memory.
import { BlobReader, configure, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { isSkipped, type Upload } from '../upload.js';
import type { OnProgress } from './protocol.js';

// This is a worker already, and the browser's own decompression is used.
configure({ useWebWorkers: false });

export interface Unpacked {
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** The paths of a zip's symlinks, which are not followed. */
  readonly links: readonly string[];
}

interface Entry {
  readonly path: string;
  readonly size: number;
  readonly isLink: boolean;
  read(): Promise<Uint8Array>;
}

/** Everything is held in memory at once. */
const MAX_FILES = 50_000;
const MAX_MEBIBYTES = 256;

/** Each read mostly waits for the browser, so several run at once. */
const BATCH = 32;

export async function unpack(upload: Upload, onProgress: OnProgress): Promise<Unpacked> {
  const all = upload.kind === 'zip' ? await entriesOfZip(upload.name, upload.zip) : entriesOfFolder(upload);
  const entries = withoutTopFolder(all.filter(({ path }) => !isSkipped(path)));
  if (
    entries.length > MAX_FILES ||
    entries.reduce((sum, { size }) => sum + size, 0) > MAX_MEBIBYTES * 2 ** 20
  ) {
    throw new Error(
      `${upload.name} holds more than this page takes, which is ${MAX_FILES.toLocaleString('en')} files and ${MAX_MEBIBYTES} MiB. Choose a part of it, or use the command line.`,
    );
  }

  const files = new Map<string, Uint8Array>();
  for (let done = 0; done < entries.length; done += BATCH) {
    onProgress({ step: 'Reading', done, total: entries.length });
    const batch = entries.slice(done, done + BATCH);
    await Promise.all(batch.map(async ({ path, read }) => files.set(path, await read())));
  }
  return { files, links: entries.filter(({ isLink }) => isLink).map(({ path }) => path) };
}

function entriesOfFolder({ files }: Extract<Upload, { kind: 'folder' }>): Entry[] {
  return files.map(([path, blob]) => ({
    path,
    size: blob.size,
    isLink: false,
    read: () =>
      blob
        .arrayBuffer()
        .then((buffer) => new Uint8Array(buffer))
        .catch(refuse(`${path} cannot be read.`)),
  }));
}

/** The reader stops at the size that an entry claims, and refuses a zip that other programs could read differently. */
async function entriesOfZip(name: string, zip: Blob): Promise<Entry[]> {
  const broken = refuse(`${name} cannot be read as a zip. It may be damaged, or have a password.`);
  const reader = new ZipReader(new BlobReader(zip), { strictness: 'strict', checkCrc32: true });
  const entries = await reader.getEntries().catch(broken);
  return entries.flatMap((entry) =>
    entry.directory
      ? []
      : {
          path: entry.filename,
          size: entry.uncompressedSize,
          isLink: entry.symlink,
          read: () => entry.getData(new Uint8ArrayWriter()).catch(broken),
        },
  );
}

function refuse(message: string): (cause: Error) => never {
  return (cause) => {
    throw new Error(`${message} (${cause.message})`);
  };
}

/** A project is read from inside its folder. A name that starts with a dot stays, as it may tell which host is meant. */
function withoutTopFolder(entries: readonly Entry[]): readonly Entry[] {
  const top = /^[^./\\][^/\\]*[/\\]/.exec(entries[0]?.path ?? '')?.[0];
  if (top === undefined || !entries.every(({ path }) => path.startsWith(top))) return entries;
  return entries.map((entry) => ({ ...entry, path: entry.path.slice(top.length) }));
}
