import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

const PAGE_SIZE = 50;

interface Props<Item> {
  readonly items: readonly Item[];
  readonly children: (shown: readonly Item[]) => ComponentChildren;
}

/** Shows a long list a part at a time, since thousands of rows would freeze the page. */
export function Paged<Item>({ items, children }: Props<Item>) {
  const [limit, setLimit] = useState(PAGE_SIZE);
  return (
    <>
      {children(items.slice(0, limit))}
      {items.length > limit && (
        <button type="button" class="more" onClick={() => setLimit(limit + 4 * PAGE_SIZE)}>
          Show more ({(items.length - limit).toLocaleString('en')} left)
        </button>
      )}
    </>
  );
}
