import { HOSTS } from '../hosts/hosts.js';

export interface HostInfo {
  /** The name of its preset, as findings and lists give it. */
  readonly name: string;
  /** What people call it. */
  readonly title: string;
  /** The newest version that we compared our knowledge of it with. */
  readonly version?: string;
}

export const hosts: readonly HostInfo[] = HOSTS.map(({ name, title, version }) => ({
  name,
  title,
  ...(version && { version }),
}));
