import { commands, Disposable, window } from 'vscode';
import type { Server } from './server';
import { coalesce } from './workbench';

/** Keeps the list by which the manifest shows our buttons and keys on skills, and on no other Markdown. */
export function markVisibleSkills(server: Server): Disposable {
  let published = '';
  const update = coalesce(async () => {
    const paths: string[] = [];
    for (const { document } of window.visibleTextEditors) {
      const { uri } = document;
      // `resourcePath` is the system's path in a local window, and the URI's path in a remote one.
      if ((await server.describe(uri))?.kind === 'skill') paths.push(uri.fsPath, uri.path);
    }
    if (published === paths.join()) return;
    published = paths.join();
    await commands.executeCommand('setContext', 'skillweave.visibleSkills', paths);
  });
  return Disposable.from(window.onDidChangeVisibleTextEditors(update), server.onDidChange(update));
}
