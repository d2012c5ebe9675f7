import type { Workspace } from '../../shared/workspace/workspace';
import { watchedDisk } from '../disk/watched-disk';
import { openFolders, standaloneRoot } from '../open';
import type { Pump } from './pump';

interface OpenFile {
  readonly path: string;
  readonly realPath: string;
  readonly text: string;
  readonly workspace: Workspace | undefined;
}

/**
 * The workspace of the client's folders, and one for each project of a file that is open outside them.
 * They are kept apart so that opening a file never widens what the folders' own files can read.
 */
export class Workspaces {
  private main: Workspace | undefined;
  private standalone: Workspace[] = [];
  private readonly watchers = new Map<Workspace, { close(): void }>();
  /** By URI, the one edited last at the end. */
  private readonly openFiles = new Map<string, OpenFile>();
  private readonly urisByRealPath = new Map<string, string[]>();
  private hasDiskChanged = false;

  constructor(
    private readonly pump: Pump,
    private readonly warn: (message: string) => void,
  ) {}

  all(): readonly Workspace[] {
    return this.main ? [this.main, ...this.standalone] : this.standalone;
  }

  /** The workspace of the client's folders. */
  get ofFolders(): Workspace | undefined {
    return this.main;
  }

  holding(path: string): Workspace | undefined {
    return this.all().find(({ index }) => index.tree.realPathOf(path) !== undefined);
  }

  /** The URIs under which a file is open, the one edited last first. */
  openUris(realPath: string): readonly string[] {
    return this.urisByRealPath.get(realPath) ?? [];
  }

  setFolders(folders: readonly string[], isWatchedByClient: boolean): void {
    const open = [...this.openFiles];
    for (const workspace of this.all()) this.close(workspace);
    this.openFiles.clear();
    this.urisByRealPath.clear();
    this.main = this.open(folders, isWatchedByClient);
    for (const [uri, { path, text }] of open) this.edit(uri, path, text);
    this.main.startScan();
    this.pump.wake();
  }

  /** Sets a document's text; without one, closes it. */
  edit(uri: string, path: string, text: string | undefined): void {
    const before = this.openFiles.get(uri);
    const workspace =
      before?.workspace ?? this.holding(path) ?? (text === undefined ? undefined : this.openStandalone(path, text));
    const realPath = (before?.workspace && before.realPath) ?? workspace?.index.tree.realPathOf(path) ?? path;
    const uris = this.openUris(realPath).filter((other) => other !== uri);
    this.openFiles.delete(uri);
    if (text !== undefined) {
      this.openFiles.set(uri, { path, realPath, text, workspace });
      uris.unshift(uri);
    }
    if (uris.length > 0) this.urisByRealPath.set(realPath, uris);
    else this.urisByRealPath.delete(realPath);
    if (!workspace) return;

    const isUnused =
      workspace !== this.main && ![...this.openFiles.values()].some((file) => file.workspace === workspace);
    if (isUnused) return this.close(workspace);
    workspace.edit(realPath, this.openFiles.get(uris[0] ?? '')?.text);
    this.pump.hurry(workspace);
  }

  changed(paths: readonly string[]): void {
    this.hasDiskChanged = true;
    for (const workspace of this.all()) workspace.changed(paths);
    this.pump.wake();
  }

  private openStandalone(path: string, text: string): Workspace | undefined {
    // A link out of the workspace stays unread, even though the editor shows what it leads to.
    if (this.main?.index.tree.inside(path) !== undefined) return undefined;
    const root = standaloneRoot(path, text);
    const workspace = root === undefined ? undefined : this.open([root], false);
    if (workspace) this.standalone.push(workspace);
    return workspace;
  }

  private open(folders: readonly string[], isWatchedByClient: boolean): Workspace {
    // On Linux, VS Code's watcher is blind to folders that are made together with their parent, as a checkout does.
    const isNeeded = () => !isWatchedByClient || (this.hasDiskChanged && process.platform === 'linux');
    const files = watchedDisk((paths) => this.changed(paths), this.warn, isNeeded);
    const workspace = openFolders(folders, files);
    this.watchers.set(workspace, files);
    return workspace;
  }

  private close(workspace: Workspace): void {
    this.watchers.get(workspace)?.close();
    this.watchers.delete(workspace);
    this.standalone = this.standalone.filter((other) => other !== workspace);
    this.pump.emit('closed', workspace);
  }
}
