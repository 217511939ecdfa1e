// What Claude Code itself writes into `~/.claude`. Each pattern tests an absolute path.

/** Transcripts, task lists, caches and the like. None of them configures the host. */
export const RECORDS =
  /\/\.claude\/((backups|cache|debug|file-history|ide|logs|paste-cache|plugins\/data|projects|session-env|sessions|shell-snapshots|statsig|tasks|teams|telemetry|todos|usage-data)\/|(\.credentials|(plugins\/)?[\w-]+-cache)\.json$)/;

/** The copies of the installed plugins, which are the ones that the host loads, and the folder above them. */
export const INSTALLED_PLUGINS = /\/\.claude\/plugins($|\/cache($|\/))/;

/** A clone of each marketplace that the user has added, with all of its plugins, installed or not. */
export const MARKETPLACE_CLONES = /\/\.claude\/plugins\/marketplaces$/;
