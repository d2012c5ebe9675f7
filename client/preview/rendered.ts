import { Disposable, type Uri, ViewColumn, window, workspace } from 'vscode';
import type { Preview } from '../../shared/protocol';
import type { RenderedState } from '../pages/messages';
import { Panel } from '../panel';
import type { Server } from '../server';
import { addressOf } from './address';
import { movedTo } from './moves';
import type { Previews } from './previews';

/** The resolved text as rendered Markdown. VS Code's own Markdown preview would load remote images and hide comments. */
export class RenderedPreview implements Disposable {
  private source = '';
  private readonly panel: Panel<RenderedState>;
  private readonly listeners: Disposable;

  constructor(server: Server, previews: Previews, extension: Uri) {
    this.panel = new Panel(extension, 'rendered', async () => stateOf(await previews.fetch({ source: this.source })));
    this.listeners = Disposable.from(
      this.panel,
      server.onDidChange(this.panel.refresh),
      previews.onDidChoose(this.panel.refresh),
      workspace.onDidRenameFiles((event) => (this.source = movedTo(this.source, event) ?? this.source)),
    );
  }

  show(source: string, name: string): void {
    this.source = source;
    const preview = window.visibleTextEditors.find(({ document }) => addressOf(document.uri));
    this.panel.show(`${name} (rendered)`, preview?.viewColumn ?? ViewColumn.Beside);
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

function stateOf({ shown, resolved, parts, faults, notes }: Preview): RenderedState {
  if (resolved === undefined) return { remarks: notes, verbatim: shown, markdown: '' };
  const lines = shown.split(/\r\n|\r|\n/);
  const textStart = (parts.findLast(({ kind }) => kind === 'properties')?.range.end.line ?? -1) + 1;
  return {
    remarks: [
      ...(shown.trim() === '' ? ['This skill resolves to no text.'] : []),
      ...faults.filter(({ severity }) => severity !== 'info').map(({ place, message }) => `${place}: ${message}`),
      ...notes,
    ],
    verbatim: lines.slice(0, textStart).join('\n'),
    markdown: lines.slice(textStart).join('\n'),
  };
}
