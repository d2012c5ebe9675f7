import {
  MessageType,
  ShowMessageNotification,
  TextDocuments,
  type ClientCapabilities,
  type Connection,
  type InitializeParams,
  type Location,
  type ServerCapabilities,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { InitializationOptions, Notifications, Requests } from '../../shared/protocol';
import type { Span } from '../../shared/text/span';
import type { Source } from '../../shared/workspace/source';
import type { Workspace } from '../../shared/workspace/workspace';
import { Pump } from './pump';
import { fileUri, pathOf } from './uris';
import { Workspaces } from './workspaces';

/** Registers its handlers, and says what the server can do thanks to it. */
export type Feature = (session: Session) => ServerCapabilities;

/** What every feature needs: the client, the open documents and the engine. */
export class Session {
  readonly client: ClientCapabilities;
  /** Whether the client is our own extension, which knows the custom messages and commands. */
  readonly isOwnClient: boolean;
  readonly documents = new TextDocuments(TextDocument);
  readonly workspaces: Workspaces;
  readonly pump: Pump;

  constructor(
    readonly connection: Connection,
    readonly params: InitializeParams,
  ) {
    this.client = params.capabilities;
    this.isOwnClient = (params.initializationOptions as InitializationOptions | undefined)?.clientCommands === true;
    this.pump = new Pump(
      () => this.workspaces.all(),
      (error) => connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error)),
    );
    this.workspaces = new Workspaces(this.pump, (message) => this.tell(message, MessageType.Warning));
  }

  /** The library's own way is a request, which a client need not know. */
  tell(message: string, type: MessageType = MessageType.Info): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message });
  }

  /** Answers a question about the skill at a URI; null for any other file. */
  withSource<T>(uri: string, answer: (source: Source, workspace: Workspace) => T | undefined): T | null {
    const path = pathOf(uri);
    const workspace = path === undefined ? undefined : this.workspaces.holding(path);
    if (path === undefined || !workspace) return null;
    try {
      return workspace.consistently(() => {
        const source = workspace.sourceAt(path);
        return (source && answer(source, workspace)) ?? null;
      });
    } finally {
      // Answering may have come upon a change.
      this.pump.wake();
    }
  }

  withCursor<T>(
    { textDocument, position }: TextDocumentPositionParams,
    answer: (source: Source, offset: number, workspace: Workspace) => T | undefined,
  ): T | null {
    return this.withSource(textDocument.uri, (source, workspace) =>
      answer(source, source.offsetAt(position), workspace),
    );
  }

  /** Waits until all who include the skill at a URI are known. Any other file waits for nothing. */
  async settledFor(uri: string): Promise<void> {
    if (this.withSource(uri, () => true)) await this.pump.settled();
  }

  /** The URI under which the client has a file open, or else the plain one. */
  uriOf(source: Source): string {
    return this.workspaces.openUris(source.file.realPath)[0] ?? fileUri(source.path);
  }

  locationOf(source: Source, span: Span): Location {
    return { uri: this.uriOf(source), range: source.rangeOf(span) };
  }

  onRequest<M extends keyof Requests>(
    method: M,
    handler: (params: Requests[M]['params']) => Requests[M]['result'] | Promise<Requests[M]['result']>,
  ): void {
    this.connection.onRequest<unknown, unknown>(method, handler);
  }

  onNotification<M extends keyof Notifications>(method: M, handler: (params: Notifications[M]) => void): void {
    this.connection.onNotification(method, handler);
  }
}
