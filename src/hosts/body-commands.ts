// The commands that a host runs when it loads a body.
import type { Commands } from '../authority/capability.js';
import { findPair } from '../core/header/tree.js';
import type { Reading } from './reader.js';

/** What a host fills in before it looks for commands. An argument that is not given leaves nothing. */
const PLACEHOLDER = /\$(?:ARGUMENTS(?:\[\d+\])?|\d+|\{(?:CLAUDE_|user_config\.)[\w.]*\})/g;

/** A header with `arguments` gives them names of its own. */
const NAMED_PLACEHOLDER = new RegExp(`${PLACEHOLDER.source}|\\$\\w+`, 'g');

/** Past this many, the rest count as one, so that a change to any of them is still seen. */
const MAX_COMMANDS = 1000;

export function bodyCommands({ source }: Reading, patterns: readonly RegExp[] = []): Commands[] {
  const body = source.text.slice(source.bodyStart);
  if (patterns.length === 0 || !body.includes('!') || !body.includes('`')) return [];
  const placeholder = source.fault || findPair(source.root, 'arguments') ? NAMED_PLACEHOLDER : PLACEHOLDER;
  const offsets = new Map<string, number>();
  const emptied = new Set<string>();
  for (const text of new Set([body, body.replace(placeholder, '')])) {
    for (const { 1: typed = '', index } of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
      const command = typed.trim().replaceAll('\r\n', '\n');
      if (offsets.has(command) || (text !== body && emptied.has(command))) continue;
      offsets.set(command, text === body ? index : 0);
      emptied.add(command.replace(placeholder, '').trim());
    }
  }
  const all = Array.from(offsets, ([text, offset]) => {
    const start = source.bodyStart + offset;
    return { text, at: { start, end: start } };
  });
  const [rest, commands] = [all.slice(MAX_COMMANDS), all.slice(0, MAX_COMMANDS)];
  if (rest[0]) commands.push({ text: rest.map(({ text }) => text).join('\n'), at: rest[0].at });
  const runs = commands.map(({ text }) => text);
  return commands[0] ? [{ kind: 'command', id: '!body', at: commands[0].at, commands, runs }] : [];
}
