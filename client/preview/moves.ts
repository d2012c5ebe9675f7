import { type Disposable, type FileRenameEvent, type Tab, TabInputText, Uri, window, workspace } from 'vscode';
import { isWithin } from '../../shared/text/paths';
import type { Server } from '../server';
import { addressOf, previewUri } from './address';

/** Where a file is after a rename of it or of a folder above it; nothing if it stayed. */
export function movedTo(source: string, { files }: FileRenameEvent): string | undefined {
  const move = files.find(({ oldUri }) => isWithin(oldUri.toString(), source));
  return move && move.newUri.toString() + source.slice(move.oldUri.toString().length);
}

/** A preview's address names its source, so when that is renamed, another preview takes the tab's place. */
export function followMoves(server: Server): Disposable {
  return workspace.onDidRenameFiles(async (event) => {
    for (const { uri, tab } of openTabs()) {
      const address = addressOf(uri);
      const source = address && movedTo(address.source, event);
      if (!source) continue;
      const file = await server.describe(Uri.parse(source));
      // A preview out of sight is only closed: its successor would cover what the user is looking at.
      if (tab.isActive && file?.kind === 'skill') {
        const options = { viewColumn: tab.group.viewColumn, preserveFocus: true, preview: false };
        await window.showTextDocument(previewUri(file.name, { source }), options);
      }
      // Opening an editor renews every `Tab`.
      const stale = openTabs().filter((open) => open.uri.toString() === uri.toString());
      await window.tabGroups.close(
        stale.map((open) => open.tab),
        true,
      );
    }
  });
}

function openTabs(): { uri: Uri; tab: Tab }[] {
  return window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) => (tab.input instanceof TabInputText ? { uri: tab.input.uri, tab } : []));
}
