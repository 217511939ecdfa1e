// An editor, as far as the tests and the benchmark need one. It drives the built command over standard input and output.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createProtocolConnection } from 'vscode-languageserver/node';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.cjs', import.meta.url));

/** Paths go from `root`. */
export async function startEditor(root, { folders = ['.'], watches = true } = {}) {
  const server = spawn(process.execPath, [MAIN, 'lsp', '--stdio']);
  const exited = once(server, 'exit');
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const uriOf = (path) => pathToFileURL(resolve(root, path)).href;
  const toFolder = (path) => ({ uri: uriOf(path), name: path });
  const notify = (method, params) => connection.sendNotification(method, params);
  const [reports, versions, logged] = [new Map(), new Map(), []];
  let onReport = () => {};

  server.stderr.on('data', (bytes) => logged.push(String(bytes)));
  connection.onRequest('client/registerCapability', () => null);
  connection.onNotification('window/logMessage', ({ message }) => void logged.push(message));
  connection.onNotification('textDocument/publishDiagnostics', (report) => {
    reports.set(report.uri, report);
    onReport();
  });
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: null,
    rootUri: null,
    workspaceFolders: folders.map(toFolder),
    capabilities: {
      workspace: { workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: watches } },
    },
  });
  await notify('initialized', {});

  /** Sends a notification about the next version of a file, and gives the findings for that version. */
  function update(path, method, toParams) {
    const [uri, version] = [uriOf(path), (versions.get(path) ?? 0) + 1];
    versions.set(path, version);
    return new Promise((done) => {
      onReport = () => reports.get(uri)?.version === version && done(reports.get(uri).diagnostics);
      notify(`textDocument/${method}`, toParams({ uri, version }));
    });
  }

  return {
    uriOf,
    notify,
    logged,
    findings: (path) => reports.get(uriOf(path))?.diagnostics,
    open: (path, text) =>
      update(path, 'didOpen', (id) => ({ textDocument: { ...id, languageId: 'markdown', text } })),
    /** Without a range, `text` replaces all. */
    edit: (path, text, range) =>
      update(path, 'didChange', (textDocument) => ({ textDocument, contentChanges: [{ range, text }] })),
    tell: (method, path) => notify(`textDocument/${method}`, { textDocument: { uri: uriOf(path) } }),
    ask: (method, path, params) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(path) }, ...params }),
    watched: (path, type) =>
      notify('workspace/didChangeWatchedFiles', {
        changes: [{ uri: uriOf(path), type: ['made', 'edited', 'removed'].indexOf(type) + 1 }],
      }),
    changeFolders: (added, removed) =>
      notify('workspace/didChangeWorkspaceFolders', {
        event: { added: added.map(toFolder), removed: removed.map(toFolder) },
      }),
    /** Gives the exit code. */
    async quit() {
      await connection.sendRequest('shutdown');
      await notify('exit');
      const [code] = await exited;
      connection.dispose();
      return code;
    },
  };
}
