import { listAll } from '../engine/list.js';
import { openProject, type ProjectRequest } from '../node/project.js';
import { EXIT, printJson, printNote, printText } from './output.js';
import { listAsMarkdown, listAsText } from './report/list.js';

export interface ListOptions extends Pick<ProjectRequest, 'preset' | 'profile' | 'config'> {
  readonly format: 'text' | 'json' | 'markdown';
  readonly tool?: string;
}

export function list(paths: readonly string[], options: ListOptions): number {
  const project = openProject({ ...options, cwd: process.cwd(), paths });
  const authority = listAll(project, options.tool);
  for (const { source, remark } of project.notes) printNote(source, remark);

  if (options.format === 'json') printJson(authority);
  else printText(options.format === 'text' ? listAsText(authority) : listAsMarkdown(authority));
  return EXIT.ok;
}
