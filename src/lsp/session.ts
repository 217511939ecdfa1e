import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Connection, TextDocuments } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { printable } from '../core/diagnostics/format.js';
import { toTreePath } from '../trees/disk.js';
import { findingsOf } from './findings.js';
import { type Review, SILENCE } from './project.js';
import { Workspace } from './workspace.js';

/** The longest that a survey keeps an edit waiting. */
const SURVEY_SLICE_MS = 10;

/** Keeps the editor's findings up to date, and surveys the projects between its messages. */
export class Session {
  readonly workspace = new Workspace();
  readonly #connection: Connection;
  readonly #documents: TextDocuments<TextDocument>;
  /** By URI. */
  #reviews = new Map<string, Review>();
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
  reviewOf(uri: string): Review {
    if (this.#isStale) this.#review();
    return this.#reviews.get(uri) ?? SILENCE;
  }

  #takeTurn(): void {
    this.#nextTurn = undefined;
    try {
      if (this.#isStale) this.#review();
      else if (this.workspace.nextToSurvey()?.surveyUntil(performance.now() + SURVEY_SLICE_MS))
        this.#review();
    } catch (error) {
      this.#connection.console.error(printable(String(error)));
    }
    if (this.workspace.nextToSurvey()) this.#nextTurn = setImmediate(() => this.#takeTurn());
  }

  #review(): void {
    this.#isStale = false;
    // If the review throws, no edit may be offered from the old one.
    this.#reviews = new Map();
    const open = this.#documents
      .all()
      .flatMap((document) =>
        pathsOf(document.uri).map((path) => ({ path, text: document.getText(), document })),
      );
    const uris = new Map(open.map(({ path, document }) => [path, document.uri]));
    for (const [path, review] of this.workspace.review(open)) {
      this.#reviews.set(uris.get(path) ?? pathToFileURL(path).href, review);
    }
    this.#publish();
  }

  #publish(): void {
    const reports = [...this.#reviews].flatMap(([uri, review]) => {
      const document = this.#documents.get(uri);
      const diagnostics = findingsOf(review, document);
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
