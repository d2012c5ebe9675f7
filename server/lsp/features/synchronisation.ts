import { DidChangeWatchedFilesNotification, FileChangeType, TextDocumentSyncKind } from 'vscode-languageserver';
import type { Feature } from '../session';
import { pathOf } from '../uris';

/** A prompt can include a file of any name, and moving or deleting a folder may report only the folder. */
const WATCHERS = [{ globPattern: '**/*' }];

const pathsOf = (uris: readonly string[]) => uris.flatMap((uri) => pathOf(uri) ?? []);

/** Tells the engine of workspace folders, open documents and changes on disk. */
export const synchronisation: Feature = (session) => {
  const { connection, documents, workspaces, client } = session;
  const { workspaceFolders, rootUri }: { workspaceFolders?: { uri: string }[] | null; rootUri: string | null } =
    session.params;
  let folders = pathsOf(workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []));
  let isWatchedByClient = client.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
  // Helix takes watchers, but tells only of the files that it writes itself.
  if (session.params.clientInfo?.name === 'helix') isWatchedByClient = false;

  connection.onInitialized(() => {
    if (isWatchedByClient) {
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: WATCHERS }).catch(() => {
        workspaces.setFolders(folders, (isWatchedByClient = false));
      });
    }
    workspaces.setFolders(folders, isWatchedByClient);
  });

  connection.onNotification(
    'workspace/didChangeWorkspaceFolders',
    ({ event }: { event: Record<'added' | 'removed', { uri: string }[]> }) => {
      const removed = pathsOf(event.removed.map(({ uri }) => uri));
      folders = [
        ...folders.filter((folder) => !removed.includes(folder)),
        ...pathsOf(event.added.map(({ uri }) => uri)),
      ];
      workspaces.setFolders(folders, isWatchedByClient);
    },
  );

  const isFolder = (path: string) => workspaces.ofFolders?.index.tree.find(path)?.kind === 'folder';
  connection.onDidChangeWatchedFiles(({ changes }) => {
    const paths: string[] = [];
    for (const { type, uri } of changes) {
      const path = pathOf(uri);
      // Some systems report a change of a folder for each change in it; acting on that would scan it all again.
      const mayBeNoise = type === FileChangeType.Changed && !/\.(?:md|prs)$/.test(uri);
      if (path !== undefined && !(mayBeNoise && isFolder(path))) paths.push(path);
    }
    workspaces.changed(paths);
  });
  // A watcher may be slow, or told to ignore the folder.
  connection.workspace.onDidRenameFiles(({ files }) =>
    workspaces.changed(pathsOf(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]))),
  );
  documents.onDidSave(({ document }) => workspaces.changed(pathsOf([document.uri])));

  const edit = (uri: string, text: string | undefined) => {
    const path = pathOf(uri);
    if (path !== undefined) workspaces.edit(uri, path, text);
  };
  documents.onDidChangeContent(({ document }) => edit(document.uri, document.getText()));
  documents.onDidClose(({ document }) => edit(document.uri, undefined));
  session.onNotification('skillweave/orphaned', ({ uri }) => edit(uri, undefined));
  documents.listen(connection);

  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: {
      workspaceFolders: { supported: true, changeNotifications: true },
      fileOperations: { didRename: ANY_FILE_OR_FOLDER },
    },
  };
};

export const ANY_FILE_OR_FOLDER = { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] };
