// What a file makes a host run without a prompt.
import { toolOf } from '../../authority/tool-lists.js';
import { detached } from '../../core/diagnostics/text.js';
import { capabilitiesOf } from '../../hosts/capabilities.js';
import type { Role } from '../../hosts/host.js';
import type { Reading } from '../../hosts/reader.js';
import { PACKAGE_FILE } from '../../hosts/unread.js';
import { headerAsMeant } from '../header-as-meant.js';

export interface Program {
  readonly role: Role;
  /**
   * A `service` is a hook, a server or the like. A `command` stands in a body, and a `grant` pre-approves a shell.
   * An `unknown` one stands for a file that cannot be read at all, and so may run anything near it.
   */
  readonly kind: 'service' | 'command' | 'grant' | 'unknown';
  /** Its command lines. A grant for the whole shell has `*`. */
  readonly lines: readonly string[];
}

export function programsOf(reading: Reading): Program[] {
  const { role, source, text } = reading;
  if (source.fault && text === '')
    return role.kind === 'unread' ? [] : [{ role, kind: 'unknown', lines: [] }];

  const shells = role.host?.tools?.shell ?? ['Bash'];
  const programs = capabilitiesOf(reading).flatMap((capability): Program[] => {
    const { kind, runs } = capability;
    if (runs?.length && isGuessed(role)) return [];
    if (runs) return [{ role, kind: kind === 'command' ? kind : 'service', lines: runs.map(detached) }];
    const lines = (capability.kind === 'permission' ? capability.items : [])
      .filter((item) => shells.includes(toolOf(item)))
      .map((item) => detached(item.slice(toolOf(item).length + 1, -1).replace(/:\*$/, ' *')) || '*');
    return lines.length > 0 ? [{ role, kind: 'grant', lines }] : [];
  });
  const lines = commandsInBrokenHeader(reading);
  return lines.length > 0 ? [...programs, { role, kind: 'command', lines }] : programs;
}

/** A file that we have no reader for is searched for commands, but the strings in a script or a lock file are none. */
function isGuessed({ kind, reader, path = '' }: Role): boolean {
  return kind === 'unread' && (reader === PACKAGE_FILE || /\.([cm]?[jt]s|py|sh|md)$/i.test(path));
}

/** A host may well read a header that we cannot, so each line of it that speaks of a command counts as one. */
function commandsInBrokenHeader({ source, text, fields }: Reading): string[] {
  const isBroken = source.fault !== undefined || (!source.header && text.trimStart().startsWith('---'));
  if (source.format !== 'frontmatter' || !isBroken) return [];
  return headerAsMeant(text, fields)
    .split('\n')
    .filter((line) => /\b(command|Bash)\b/.test(line) && !line.startsWith('description:'))
    .map((line) => detached(line.replace(/[(){}[\],]/g, ' ')));
}
