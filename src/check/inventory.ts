import { abilitiesOf, authorityOf, mayUse } from '../authority/abilities.js';
import type { Difference } from '../authority/change.js';
import { bodyOf } from '../authority/compare.js';
import { cutShort } from '../authority/words.js';
import { toText } from '../core/diagnostics/text.js';
import { MAX_FILE_BYTES } from '../engine/limits.js';
import { contentOf, nameOf, parentPath } from '../engine/tree.js';
import type { Analysis, Metadata, Role } from '../hosts/host.js';
import { distinctRoles } from '../workspace/discover.js';
import type { Project } from '../workspace/project.js';
import { readVersion } from './version.js';

export interface Listed {
  readonly path: string;
  readonly profile: string;
  readonly name: string;
  readonly authority: Metadata;
  readonly abilities: readonly Difference[];
}

export interface Inventory {
  readonly definitions: readonly Listed[];
  /** Files and folders of which it is not known what they may do. */
  readonly refused: readonly { readonly path: string }[];
}

export function takeInventory({ tree, files }: Project, tool: string | undefined): Inventory {
  const definitions: Listed[] = [];
  const refused = new Set<string>();
  for (const file of files) {
    const content = file.manifest ? undefined : contentOf(tree, file, MAX_FILE_BYTES);
    const text = content?.ok ? toText(content.value) : content;
    if (!text?.ok) {
      refused.add(file.source);
      continue;
    }
    const listed = new Set<Role['profile']>();
    for (const role of distinctRoles(file.roles).filter(({ skipped }) => !skipped)) {
      const version = readVersion(text.value, role);
      if (version?.errors.length) refused.add(file.source);
      else if (version?.analysis && !listed.has(role.profile)) {
        listed.add(role.profile);
        if (tool === undefined || mayUse(role, version.analysis.values, tool))
          definitions.push(toListed(file.source, version.analysis));
      }
    }
  }
  return { definitions, refused: [...refused].map((path) => ({ path })) };
}

function toListed(path: string, analysis: Analysis): Listed {
  const { role, values } = analysis;
  const typed = typeof values.name === 'string' ? values.name : undefined;
  const abilities = abilitiesOf(role.profile, values, bodyOf(analysis));
  return {
    path,
    profile: role.profile.name,
    name: role.naming?.of(typed) ?? typed ?? nameByPath(role.path ?? path),
    authority: authorityOf(role.profile, values),
    abilities: abilities.map((ability) => ({ ...cutShort(ability), how: ability.how })),
  };
}

/** For a file outside every host's folders. */
function nameByPath(path: string): string {
  return /\/skill\.md$/i.test(path) ? nameOf(parentPath(path)) : nameOf(path).replace(/(?<=.)\.[^.]*$/, '');
}
