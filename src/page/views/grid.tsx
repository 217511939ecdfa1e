import { useContext, useMemo, useState } from 'preact/hooks';
import {
  ABILITIES,
  type AuthorityList,
  type Finding,
  LEVELS,
  type ListedCapability,
  printable,
} from '../../index.js';
import { Paged } from '../parts/paged.js';
import type { Place } from '../parts/source.js';
import { Badge, counted, useHostTitles } from '../parts/words.js';
import { Vocabulary } from '../vocabulary.js';
import { COLUMNS, type Row, rowsOf } from './grid-rows.js';

interface Props {
  readonly list: AuthorityList;
  readonly findings: readonly Finding[];
  readonly onOpen: (place: Place) => void;
}

export function Grid({ list, findings, onOpen }: Props) {
  const [host, setHost] = useState('');
  const [search, setSearch] = useState('');
  const { hosts } = useContext(Vocabulary);
  const found = useMemo(
    () => new Set([...list.definitions, ...list.capabilities].flatMap((each) => each.hosts)),
    [list],
  );
  const all = useMemo(() => rowsOf(list, findings, host), [list, findings, host]);
  const rows = useMemo(() => all.filter((row) => mentions(row, search.trim().toLowerCase())), [all, search]);

  return (
    <div class="card">
      <div class="heading">
        <h2>
          What each file may do <output class="quiet">{counted(rows.length, 'file')}</output>
        </h2>
        <div class="line">
          <select
            aria-label="Host"
            value={host}
            onChange={({ currentTarget }) => setHost(currentTarget.value)}
          >
            <option value="">All hosts</option>
            {hosts
              .filter(({ name }) => found.has(name))
              .map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
          </select>
          <input
            type="search"
            aria-label="Search"
            placeholder="Name, path or tool"
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        </div>
      </div>
      <Paged items={rows}>
        {(shown) => (
          <table class="grid">
            <thead>
              <tr>
                <th scope="col">File</th>
                {COLUMNS.map((ability) => (
                  <th key={ability} scope="col">
                    {ABILITIES[ability]}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map((row) => (
                <GridRow key={row.path} row={row} onOpen={onOpen} />
              ))}
            </tbody>
          </table>
        )}
      </Paged>
      <p class="quiet footnote">
        {rows.length === 0
          ? 'No file matches.'
          : 'Choose a cell to see its line. A dash means that nothing of that kind is written in the file. What a command or a script then does is not read.'}
      </p>
    </div>
  );
}

function mentions({ path, names, kinds, capabilities }: Row, text: string): boolean {
  return [path, ...names, ...kinds, ...capabilities.map((each) => each.text)].some((each) =>
    each.toLowerCase().includes(text),
  );
}

function GridRow({ row, onOpen }: { row: Row; onOpen: Props['onOpen'] }) {
  const { path, names, kinds, hosts, capabilities, findings, cells } = row;
  const titlesOf = useHostTitles();
  const open = (title: string, listed: readonly ListedCapability[]): void =>
    onOpen({
      path,
      title,
      notes: listed.map(({ kind, text, line }) => ({ text: `${kind}: ${text}`, line })),
    });
  const worst = findings.find(({ severity }) => severity === 'error') ?? findings[0];
  // An empty cell must not look like a promise where the engine could not read everything.
  const isUnread = capabilities.some(({ kind }) => kind === 'unread');

  return (
    <tr>
      <th scope="row">
        <span class="line">
          <button type="button" class="link" onClick={() => open('What it may do', capabilities)}>
            {printable([...names][0] ?? path)}
          </button>
          <span class="quiet">{[...kinds, titlesOf([...hosts])].filter(Boolean).join(' · ')}</span>
          {worst && (
            <button
              type="button"
              class="plain"
              onClick={() =>
                onOpen({
                  path,
                  title: 'Findings',
                  notes: findings.map(({ message, line }) => ({ text: message, line })),
                })
              }
            >
              <Badge tone={worst.severity}>{counted(findings.length, 'finding')}</Badge>
            </button>
          )}
        </span>
        {names.size > 0 && <code class="quiet">{printable(path)}</code>}
      </th>
      {COLUMNS.map((ability, index) => {
        const cell = cells[index];
        return (
          <td key={ability} data-title={ABILITIES[ability]} class={cell || isUnread ? '' : 'none'}>
            {cell ? (
              <button
                type="button"
                class={`cell ${cell.level}`}
                onClick={() => open(ABILITIES[ability], cell.capabilities)}
              >
                {LEVELS[cell.level]}
              </button>
            ) : (
              <span class="quiet">{isUnread ? 'Not known' : '–'}</span>
            )}
          </td>
        );
      })}
    </tr>
  );
}
