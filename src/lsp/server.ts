import {
  CodeActionKind,
  type Connection,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
  TextDocuments,
  WatchKind,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { complete } from './completion.js';
import { actionsFor, FIX_ALL, NAME } from './findings.js';
import { hover } from './hover.js';
import { pathsOf, Session } from './session.js';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
  completionProvider: { triggerCharacters: [' ', '[', '"'] },
  hoverProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** When a folder is moved or removed, an editor reports the folder, and none of its files. */
const WATCHERS = [
  { globPattern: '**/{*.md,*.mdc,*.json,*.jsonc,*.toml,*.yaml,*.sh,.gitignore}' },
  { globPattern: '**', kind: WatchKind.Create | WatchKind.Delete },
];

export function serve(connection: Connection): void {
  const documents = new TextDocuments(TextDocument);
  const session = new Session(connection, documents);
  const { workspace } = session;
  let client: InitializeParams['capabilities']['workspace'];

  const noticeChange = (uri: string, isEdit: boolean): void => {
    for (const path of pathsOf(uri)) workspace.noticeChange(path, isEdit);
    session.invalidate();
  };

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities.workspace;
    const uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    for (const path of uris.flatMap(pathsOf)) workspace.folders.add(path);
    return { capabilities: CAPABILITIES, serverInfo: { name: NAME } };
  });

  connection.onInitialized(() => {
    if (client?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        for (const path of removed.flatMap(({ uri }) => pathsOf(uri))) workspace.folders.delete(path);
        for (const path of added.flatMap(({ uri }) => pathsOf(uri))) workspace.folders.add(path);
        session.invalidate();
      });
    }
    // With no watcher, opening or saving a file is the moment to look for changes on the disk.
    const lookAround = (): void => {
      documents.onDidOpen(({ document }) => noticeChange(document.uri, false));
      documents.onDidSave(({ document }) => noticeChange(document.uri, false));
    };
    if (client?.didChangeWatchedFiles?.dynamicRegistration) {
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: WATCHERS })
        .catch(lookAround);
    } else lookAround();
    session.invalidate();
  });

  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri, type } of changes) noticeChange(uri, type === FileChangeType.Changed);
  });
  documents.onDidChangeContent(() => session.invalidate());
  documents.onDidClose(() => session.invalidate());

  connection.onCodeAction(({ textDocument: { uri }, range, context: { only } }) => {
    const document = documents.get(uri);
    const actions = document ? actionsFor(session.analysisOf(uri), document, range) : [];
    return actions.filter(({ kind }) => only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`)) ?? true);
  });
  connection.onCompletion(({ textDocument: { uri }, position }) => {
    const document = documents.get(uri);
    return document && complete(session.analysisOf(uri), document, position);
  });
  connection.onHover(({ textDocument: { uri }, position }) => {
    const document = documents.get(uri);
    return document && hover(session.analysisOf(uri), document, position);
  });

  documents.listen(connection);
  connection.listen();
}
