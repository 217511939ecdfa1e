import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Connection, TextDocuments } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { printable } from '../core/diagnostics/format.js';
import { toTreePath } from '../trees/disk.js';
import { findingsOf } from './findings.js';
import { type Analysis, NO_ANALYSIS } from './project.js';
import { Workspace } from './workspace.js';

/** The longest that indexing keeps an edit waiting. */
const INDEXING_SLICE_MS = 10;

/** Keeps the editor's findings up to date, and indexes the projects between its messages. */
export class Session {
  readonly workspace = new Workspace();
  readonly #connection: Connection;
  readonly #documents: TextDocuments<TextDocument>;
  /** By URI. */
  #analyses = new Map<string, Analysis>();
  /** By URI, as JSON. */
  #published = new Map<string, string>();
  #isStale = false;
  #nextTurn: NodeJS.Immediate | undefined;

  constructor(connection: Connection, documents: TextDocuments<TextDocument>) {
    this.#connection = connection;
    this.#documents = documents;
  }

  invalidate(): void {
    this.#isStale = true;
    this.#nextTurn ??= setImmediate(() => this.#takeTurn());
  }

  /** Of the text as it now stands. */
  analysisOf(uri: string): Analysis {
    if (this.#isStale) this.#analyse();
    return this.#analyses.get(uri) ?? NO_ANALYSIS;
  }

  #takeTurn(): void {
    this.#nextTurn = undefined;
    try {
      if (this.#isStale) this.#analyse();
      else if (this.workspace.nextToIndex()?.indexUntil(performance.now() + INDEXING_SLICE_MS))
        this.#analyse();
    } catch (error) {
      this.#connection.console.error(printable(String(error)));
    }
    if (this.workspace.nextToIndex()) this.#nextTurn = setImmediate(() => this.#takeTurn());
  }

  #analyse(): void {
    this.#isStale = false;
    // If the analysis throws, no edit may be offered from the old one.
    this.#analyses = new Map();
    const open = this.#documents
      .all()
      .flatMap((document) =>
        pathsOf(document.uri).map((path) => ({ path, text: document.getText(), document })),
      );
    const uris = new Map(open.map(({ path, document }) => [path, document.uri]));
    for (const [path, analysis] of this.workspace.analyse(open)) {
      this.#analyses.set(uris.get(path) ?? pathToFileURL(path).href, analysis);
    }
    this.#publish();
  }

  #publish(): void {
    const reports = [...this.#analyses].flatMap(([uri, analysis]) => {
      const document = this.#documents.get(uri);
      const diagnostics = findingsOf(analysis, document);
      if (document) return [{ uri, version: document.version, diagnostics }];
      return diagnostics.length > 0 ? [{ uri, diagnostics }] : [];
    });
    const before = this.#published;
    this.#published = new Map(reports.map((report) => [report.uri, JSON.stringify(report)]));
    // These go first, since the editor may spell the URI of a file that it has just opened otherwise than we did.
    const cleared = [...before.keys()].filter((uri) => !this.#published.has(uri));
    for (const report of [...cleared.map((uri) => ({ uri, diagnostics: [] })), ...reports]) {
      if (before.get(report.uri) !== JSON.stringify(report)) this.#connection.sendDiagnostics(report);
    }
  }
}

/** None for what is no local file, such as an untitled buffer or an old revision. */
export function pathsOf(uri: string): string[] {
  try {
    return [toTreePath(fileURLToPath(uri))];
  } catch {
    return [];
  }
}
