import { type DocumentFilter, EventEmitter, type LogOutputChannel, type Uri } from 'vscode';
import { LanguageClient, RevealOutputChannelOn, State, TransportKind } from 'vscode-languageclient/node';
import type { FileDescription, InitializationOptions, Notifications, Requests } from '../shared/protocol';
import { BatchedDiagnostics } from './batched-diagnostics';
import { linkedToManual } from './manual';
import { plainLabels } from './plain-labels';
import { refusedRenames } from './refused-renames';

/**
 * By path, because the language id of a Markdown file varies (`skill`, `prompt`, `markdown`) with its name and the
 * version of VS Code. On disk only, or previews and git's copies of a skill would count as more skills.
 */
export const SOURCE_FILES = { scheme: 'file', pattern: '**/*.{md,prs}' } satisfies DocumentFilter;

/** The language server. Its process does not exist until `start` or the first request. */
export class Server {
  readonly client: LanguageClient;
  private readonly started = new EventEmitter<void>();
  private readonly changed = new EventEmitter<void>();
  private starting: Promise<void> | undefined;

  /** Fires after each start, those that follow a crash too. */
  readonly onDidStart = this.started.event;
  /** Fires when any earlier answer may be out of date. */
  readonly onDidChange = this.changed.event;

  constructor(module: string, log: LogOutputChannel) {
    const diagnostics = new BatchedDiagnostics(() => this.client.diagnostics);
    this.client = new LanguageClient(
      'skillweave',
      'Skillweave',
      { module, transport: TransportKind.ipc },
      {
        documentSelector: [SOURCE_FILES],
        middleware: {
          ...plainLabels,
          ...refusedRenames,
          handleDiagnostics: (uri, all) => diagnostics.set(uri, linkedToManual(all)),
        },
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: { clientCommands: true } satisfies InitializationOptions,
      },
    );
    this.client.onNotification('skillweave/changed' satisfies keyof Notifications, () => this.changed.fire());
    this.client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) void this.announceStart();
      else if (newState !== State.Starting) {
        diagnostics.discardWaiting();
        this.changed.fire();
      }
    });
  }

  get isRunning(): boolean {
    return this.client.isRunning();
  }

  /** Never rejects: the language client reports a failed start itself, and requests then fail. */
  start(): Promise<void> {
    return (this.starting ??= this.client.start().catch(ignore));
  }

  /** The client logs a server that does not stop in time, and kills it. */
  async stop(): Promise<void> {
    await this.starting;
    await this.client.stop().catch(ignore);
  }

  restart(): Promise<void> {
    return (this.starting = this.stop().then(() => this.client.start().catch(ignore)));
  }

  async request<M extends keyof Requests>(method: M, params: Requests[M]['params']): Promise<Requests[M]['result']> {
    await this.start();
    return this.client.sendRequest(method, params);
  }

  /** For what merely decorates the editor: it starts no server, and a server that is away knows no file. */
  async describe(uri: Uri): Promise<FileDescription | null> {
    if (!this.starting || uri.scheme !== SOURCE_FILES.scheme) return null;
    return this.request('skillweave/describe', { uri: uri.toString() }).catch(() => null);
  }

  notify<M extends keyof Notifications>(method: M, params: Notifications[M]): void {
    if (this.isRunning) this.client.sendNotification(method, params).catch(ignore);
  }

  private async announceStart(): Promise<void> {
    // The state turns to `Running` before the open documents are sent. Starting again waits for that.
    await Promise.resolve()
      .then(() => this.client.start())
      .catch(ignore);
    this.started.fire();
    this.changed.fire();
  }
}

function ignore(): void {}
