import { printable } from '../../index.js';
import { Paged } from './paged.js';
import { counted } from './words.js';

interface Props {
  readonly title: string;
  readonly files: readonly { readonly path: string; readonly reason: string }[];
  readonly links: readonly string[];
}

/** The files of which the result says nothing, so that it does not look more complete than it is. */
export function LeftOut({ title, files, links }: Props) {
  const all = [
    ...links.map((path) => ({ path, reason: 'It is a symlink, which this page cannot follow.' })),
    ...files,
  ];
  if (all.length === 0) return null;
  return (
    <div class="card">
      <h2>
        {title} <span class="quiet">{counted(all.length, 'file')}</span>
      </h2>
      <Paged items={all}>
        {(shown) => (
          <ul class="rows">
            {shown.map(({ path, reason }, index) => (
              <li key={index}>
                <code>{printable(path)}</code> <span class="quiet">{printable(reason)}</span>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </div>
  );
}
