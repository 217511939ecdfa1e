// The small pieces that every view has.
import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import { Vocabulary } from '../vocabulary.js';

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export type Tone = 'good' | 'warning' | 'error';

const SIGNS: Readonly<Record<Tone, string>> = { good: '✓', warning: '!', error: '✕' };

/** It has a sign and a word, so that its meaning does not rest on its colour. */
export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <span class={`badge ${tone}`}>
      <span aria-hidden="true">{SIGNS[tone]}</span> {children}
    </span>
  );
}

export function useHostTitles(): (names: readonly string[]) => string {
  const { hosts } = useContext(Vocabulary);
  return (names) => hosts.flatMap(({ name, title }) => (names.includes(name) ? title : [])).join(', ');
}
