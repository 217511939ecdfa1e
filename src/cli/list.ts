import { childPath } from '../core/file-tree.js';
import { CONFIG_FILE } from '../engine/policy.js';
import { openProject, type ProjectRequest } from '../node/project.js';
import { listAll } from '../report/list/index.js';
import { EXIT, printJson, printNote, printText } from './output.js';
import { listAsMarkdown, listAsText } from './report/list.js';
import { terminalWidth } from './report/terminal.js';

export interface ListOptions extends Pick<ProjectRequest, 'preset' | 'profile' | 'config'> {
  readonly format: 'text' | 'json' | 'markdown';
  readonly tool?: string;
  readonly all?: boolean;
}

const NARROWED =
  'chooses which files are listed. If you do not trust it, run the command from outside the project.';

export function list(paths: readonly string[], options: ListOptions): number {
  const project = openProject({ ...options, cwd: process.cwd(), paths });
  const authority = listAll(project, { tool: options.tool });
  // In a downloaded folder, the config is the stranger's too.
  const { top, config } = project.policy;
  const narrows = config.ignore ?? config.files ?? (options.preset ? undefined : config.preset);
  if (narrows && options.config === undefined)
    printNote(project.sourceOf(childPath(top, CONFIG_FILE)), NARROWED);
  for (const { source, remark } of project.notes) printNote(source, remark);

  const layout = { all: options.all, width: terminalWidth() };
  if (options.format === 'json') printJson(authority);
  else
    printText(options.format === 'text' ? listAsText(authority, layout) : listAsMarkdown(authority, layout));
  return EXIT.ok;
}
