import { join } from 'node:path';
import ts from 'typescript';

/** The documentation that an editor shows for the last word of `code`, in a file of `project`. */
export function hoverAtEnd(project, code) {
  const path = join(project, 'hover.mts');
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.NodeNext, types: [] }),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => [path],
    getScriptVersion: () => '1',
    getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(name === path ? code : ts.sys.readFile(name)),
  });
  return ts.displayPartsToString(service.getQuickInfoAtPosition(path, code.length - 1)?.documentation);
}
