import {
  checkFiles,
  checkFrontmatter,
  decodeFrontmatter,
  fixFrontmatter,
  hosts,
  listAuthority,
  type ProfileName,
  profiles,
} from '../../index.js';
import type { Draft } from '../draft.js';

function isProfileName(name: string): name is ProfileName {
  return Object.hasOwn(profiles, name);
}

/** The profile decides how the text is decoded, and the path decides which hosts load it. */
export function tryHeader({ profile, path, text }: Draft) {
  if (!isProfileName(profile))
    throw new Error('This link names a profile that the page does not have. Choose one.');
  const input = { source: path, content: text, profile };
  const { content } = fixFrontmatter(input);
  return {
    text,
    decoded: decodeFrontmatter(input),
    findings: checkFrontmatter(input),
    fixed: content === text ? undefined : content,
    readings: hosts
      .toSorted((a, b) => a.title.localeCompare(b.title))
      .map(({ name, title }) => {
        const files = new Map([[path, text]]);
        const report = checkFiles(files, { preset: name });
        const { capabilities, refused } = listAuthority(files, { preset: name });
        const isOwn = (each: { readonly hosts: readonly string[] }): boolean => each.hosts.includes(name);
        return {
          title,
          loads: report.files > 0,
          findings: report.findings,
          // With an error, the findings say what the host ends up with, which may not be what is written.
          capabilities: refused.length > 0 ? [] : capabilities.filter(isOwn),
        };
      }),
  };
}
