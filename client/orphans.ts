// VS Code keeps a deleted file open, and LSP lets an open buffer outrank the disk. Left alone, a skill that
// `git checkout` removed would live on for as long as its tab.
import { Disposable, languages, type TextDocument, workspace } from 'vscode';
import { isWithin } from '../shared/text/paths';
import { type Server, SOURCE_FILES } from './server';

export function reportOrphans(server: Server): Disposable {
  const watcher = workspace.createFileSystemWatcher('**', true, true, false);

  async function reportIfGone(document: TextDocument): Promise<void> {
    if (!server.isRunning || !languages.match(SOURCE_FILES, document)) return;
    try {
      await workspace.fs.stat(document.uri);
    } catch {
      if (!document.isDirty) server.notify('skillweave/orphaned', { uri: document.uri.toString() });
    }
  }

  return Disposable.from(
    watcher,
    watcher.onDidDelete(({ path }) => {
      for (const document of workspace.textDocuments) {
        if (isWithin(path, document.uri.path)) void reportIfGone(document);
      }
    }),
    // A new server is sent every open document, the orphans among them.
    server.onDidStart(() => workspace.textDocuments.forEach((document) => void reportIfGone(document))),
  );
}
