// Most workspaces hold no skills, and should not pay for a server. This file decides when one is worth starting.
import { Disposable, languages, Range, type TextDocument, workspace } from 'vscode';
import { activationEvents } from '../package.json';
import { type Server, SOURCE_FILES } from './server';

/** Opening any Markdown loads the extension too, so the files that the manifest waits for are looked for again. */
const TELLING_FILES = `{${activationEvents.flatMap((event) => /^workspaceContains:(.*)/.exec(event)?.[1] ?? []).join()}}`;
const MAX_FRONTMATTER_LINES = 200;

export function watchForSkills(server: Server): Disposable {
  const watcher = workspace.createFileSystemWatcher(TELLING_FILES, false, true, true);
  const found = () => void server.start();
  const inspect = (document: TextDocument) => {
    if (isTelling(document)) found();
  };
  async function search(): Promise<void> {
    const [file] = await workspace.findFiles(TELLING_FILES, '**/node_modules/**', 1);
    if (file?.scheme === SOURCE_FILES.scheme) found();
  }

  const watching = Disposable.from(
    watcher,
    watcher.onDidCreate(({ scheme, path }) => {
      if (scheme === SOURCE_FILES.scheme && !path.includes('/node_modules/')) found();
    }),
    workspace.onDidOpenTextDocument(inspect),
    workspace.onDidSaveTextDocument(inspect),
    workspace.onDidChangeWorkspaceFolders(search),
    server.onDidStart(() => void watching.dispose()),
  );
  if (workspace.textDocuments.some(isTelling)) found();
  else void search();
  return watching;
}

/** A prompt may lie anywhere, and is then known by its keys. */
function isTelling(document: TextDocument): boolean {
  if (languages.match({ ...SOURCE_FILES, pattern: TELLING_FILES }, document)) return true;
  if (!languages.match(SOURCE_FILES, document)) return false;
  const head = document.getText(new Range(0, 0, MAX_FRONTMATTER_LINES, 0));
  const [before, frontmatter = ''] = head.split(/^---/m, 2);
  return before === '' && /^["']?id["']?\s*:/m.test(frontmatter) && /^["']?schema_version["']?\s*:/m.test(frontmatter);
}
