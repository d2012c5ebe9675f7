// Small things that every part of the client asks of VS Code.
import { commands, type Disposable, Range, Uri, ViewColumn, window } from 'vscode';
import type { Location, Range as ProtocolRange } from 'vscode-languageserver-types';

export function command(id: string, run: (...parameters: never[]) => unknown): Disposable {
  return commands.registerCommand(id, run as (...parameters: unknown[]) => unknown);
}

export function toRange({ start, end }: ProtocolRange): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/** Opens a place in a source file where source files already are, so that it covers no preview and no graph. */
export async function reveal({ uri, range }: Location): Promise<void> {
  const sources = window.visibleTextEditors.filter((editor) => editor.document.uri.scheme === 'file');
  const editor = sources.find(({ document }) => document.uri.toString() === uri) ?? sources[0];
  const isCovering = window.tabGroups.activeTabGroup.viewColumn === ViewColumn.One;
  const { start } = toRange(range);
  await window.showTextDocument(Uri.parse(uri), {
    viewColumn: editor?.viewColumn ?? (isCovering ? ViewColumn.Beside : ViewColumn.One),
    selection: new Range(start, start),
  });
}

/**
 * Runs `task` one call at a time. Calls that arrive meanwhile become one more run, so the last run always starts
 * after the last call, and a slow answer never overtakes a newer one.
 */
export function coalesce(task: () => Promise<void>): () => Promise<void> {
  let current = Promise.resolve();
  let waiting: Promise<void> | undefined;
  const run = () => {
    waiting = undefined;
    return task();
  };
  return () => (waiting ??= current = current.then(run, run));
}
