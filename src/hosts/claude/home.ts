import type { UserFolder } from '../host.js';

/** What Claude Code itself writes into `~/.claude`. */
export const USER_FOLDER: UserFolder = {
  records:
    /\/\.claude\/((backups|cache|debug|file-history|ide|logs|paste-cache|plugins\/data|projects|session-env|sessions|shell-snapshots|statsig|tasks|teams|telemetry|todos|usage-data)\/|(\.credentials|(plugins\/)?[\w-]+-cache)\.json$)/,
  installedPlugins: /\/\.claude\/plugins($|\/cache($|\/))/,
  marketplaceClones: { path: /\/\.claude\/plugins\/marketplaces$/, beside: 'known_marketplaces.json' },
};
