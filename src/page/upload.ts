// What a visitor hands to the page. Despite the name, it never leaves the browser.

export type Upload =
  | { readonly kind: 'zip'; readonly name: string; readonly zip: Blob }
  | { readonly kind: 'folder'; readonly name: string; readonly files: readonly PickedFile[] };

/** A path with `/`, which starts with the name of the folder that was picked. */
export type PickedFile = readonly [path: string, content: Blob];

/** macOS adds `__MACOSX` to the zips that it makes. */
const SKIPPED = ['.git', 'node_modules', '__MACOSX'];

export function isSkipped(path: string): boolean {
  return path.split(/[/\\]/).some((name) => SKIPPED.includes(name));
}

export function fromZip(file: File): Upload {
  return { kind: 'zip', name: file.name, zip: file };
}

export function fromFolder(files: readonly File[]): Upload {
  return {
    kind: 'folder',
    name: files[0]?.webkitRelativePath.split('/')[0] ?? 'The folder',
    files: files.flatMap((file): PickedFile[] =>
      isSkipped(file.webkitRelativePath) ? [] : [[file.webkitRelativePath, file]],
    ),
  };
}
