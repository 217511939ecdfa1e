import { check } from '../../support/engine.js';

export const SETTINGS = '.claude/settings.json';
export const MANIFEST = 'p/.claude-plugin/plugin.json';
export const HOOKS = 'p/hooks/hooks.json';
export const PLUGIN = { [MANIFEST]: { name: 'p' } };

export const run = (command, more = {}) => ({ type: 'command', command, ...more });

/** The value of an event, with one handler. */
export const groups = (handler = run('exit 2'), matcher = 'Bash') => [{ matcher, hooks: [handler] }];

/** Each object becomes indented JSON. */
export const asFiles = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, value]) => [
      path,
      typeof value === 'string' ? value : JSON.stringify(value, null, 2),
    ]),
  );

export const findingsIn = (files) => check(asFiles(files), 'claude').findings;

export const inWords = (findings) =>
  findings.map(({ severity, code, message, remedy }) => `${severity} ${code}: ${message} ${remedy}`);

/** Each finding as `severity code: message remedy`. */
export const said = (files) => inWords(findingsIn(files));

/** Each finding as `severity code`. */
export const levels = (files) => findingsIn(files).map(({ severity, code }) => `${severity} ${code}`);
