import { Disposable, EventEmitter, type TextDocumentContentProvider, Uri, workspace } from 'vscode';
import type { Preview, PreviewParams } from '../../shared/protocol';
import type { Server } from '../server';
import { causeOf } from '../wording';
import { coalesce } from '../workbench';
import { type Address, addressOf, PREVIEW_SCHEME } from './address';

/** What the user chose for a skill. It holds for the preview, the copy, the rendered page and both sides of a diff. */
export type Choices = Pick<PreviewParams, 'skill' | 'variables'>;

interface Entry {
  preview?: Preview;
  readonly refresh: () => Promise<void>;
}

/** Keeps every open preview equal to the server's latest answer. */
export class Previews implements TextDocumentContentProvider, Disposable {
  private readonly entries = new Map<string, Entry>();
  private readonly choices = new Map<string, Choices>();
  private readonly changed = new EventEmitter<Uri>();
  private readonly chosen = new EventEmitter<void>();
  private readonly listeners: Disposable;

  readonly onDidChange = this.changed.event;
  readonly onDidChoose = this.chosen.event;

  constructor(private readonly server: Server) {
    const commits = workspace.createFileSystemWatcher('**/.git/{HEAD,logs/HEAD}');
    this.listeners = Disposable.from(
      workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, this),
      workspace.onDidCloseTextDocument(({ uri }) => this.entries.delete(uri.toString())),
      // VS Code drops an update that equals the document, even while another is on its way there. So look again.
      workspace.onDidChangeTextDocument(({ document: { uri } }) => {
        if (addressOf(uri)) this.changed.fire(uri);
      }),
      server.onDidChange(() => this.refreshWhere(({ revision }) => !revision)),
      server.onDidStart(() => this.refreshWhere(() => true)),
      commits,
      commits.onDidChange(() => this.refreshWhere(({ revision }) => revision === 'HEAD')),
    );
  }

  async provideTextDocumentContent(uri: Uri): Promise<string> {
    return (this.shownIn(uri) ?? (await this.refresh(uri)))?.shown ?? '';
  }

  /** What an open preview shows now. */
  shownIn(uri: Uri): Preview | undefined {
    return this.entries.get(uri.toString())?.preview;
  }

  /** Asks the server. Where it has no answer, the result is a preview that says why. */
  async fetch({ source, revision }: Address): Promise<Preview> {
    const file = workspace.asRelativePath(Uri.parse(source));
    if (revision && !workspace.isTrusted) return excuse('Reading a commit runs git, which needs a trusted workspace.');
    try {
      const preview = await this.server.request('skillweave/preview', {
        uri: source,
        revision,
        ...this.choicesFor(source),
      });
      return (
        preview ??
        excuse(revision ? `${file} is not a skill in the last commit.` : `${file} is gone, or is no longer a skill.`)
      );
    } catch (error) {
      const advice = this.server.isRunning ? '' : '\nRun "Skillweave: Restart Server" if it does not come back.';
      return excuse(`The Skillweave server could not resolve ${file}: ${causeOf(error)}${advice}`);
    }
  }

  async refresh(uri: Uri): Promise<Preview | undefined> {
    const address = addressOf(uri);
    if (!address) return undefined;
    const entry: Entry = this.entries.get(uri.toString()) ?? {
      refresh: coalesce(async () => {
        entry.preview = await this.fetch(address);
        this.changed.fire(uri);
      }),
    };
    this.entries.set(uri.toString(), entry);
    await entry.refresh();
    return entry.preview;
  }

  choicesFor(source: string): Choices {
    return this.choices.get(source) ?? {};
  }

  choose(source: string, choices: Choices): void {
    this.choices.set(source, { ...this.choicesFor(source), ...choices });
    this.refreshWhere((address) => address.source === source);
    this.chosen.fire();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private refreshWhere(isAffected: (address: Address) => boolean): void {
    for (const { uri } of workspace.textDocuments) {
      const address = addressOf(uri);
      if (address && isAffected(address)) void this.refresh(uri);
    }
  }
}

function excuse(shown: string): Preview {
  return { name: '', shown, parts: [], faults: [], notes: [], skills: [], variables: [] };
}
