import { baseName, childPath, folderOf, isWithin, rebase, relativePath } from '../text/paths';
import { ANY_NAME, type Entry, type FileEntry, type FolderEntry } from './entries';
import { SCOPE_FILES } from './scope';
import type { Source } from './source';
import type { Tree } from './tree';

export interface TreeListener {
  /** A file is still there, and its text may be new. */
  rewritten(file: FileEntry): void;
  removed(entry: Entry): void;
  appeared(entry: Entry): void;
  /** A name that a source looked for has come or gone. */
  woke(source: Source): void;
}

/**
 * Brings the tree in line with the file system. It is told only where to look, never what happened: watchers merge
 * events, reorder them, and report a folder in place of the files in it.
 */
export class Refresher {
  constructor(
    private readonly tree: Tree,
    private readonly listener: TreeListener,
  ) {}

  refresh(paths: Iterable<string>): void {
    for (const path of new Set([...paths].flatMap((path) => this.spellingsOf(path)))) this.lookAt(path);
    // A link can break, heal or lead elsewhere through a change at a path that it does not mention.
    for (const link of [...this.tree.links]) {
      if (link.isGone || !link.parent) continue;
      const now = this.tree.createEntry(link.parent, link.name, 'link');
      if (destinationOf(now) !== destinationOf(link)) this.replace(link.parent, link.name);
    }
  }

  /** All paths in the tree that a change at `path` can affect. */
  private spellingsOf(reported: string): string[] {
    const path = this.tree.inside(reported);
    if (path === undefined) return [];
    const realFolder = this.tree.links.size > 0 ? this.tree.realPathOf(folderOf(path)) : undefined;
    if (realFolder === undefined) return [path];
    const realPath = childPath(realFolder, baseName(path));
    const spellings = [path, this.tree.pathOfReal(realPath) ?? path];
    for (const link of this.tree.links) {
      if (link.kind === 'blocked') continue;
      if (isWithin(link.realPath, realPath)) spellings.push(rebase(realPath, link.realPath, link.path));
      else if (isWithin(realPath, link.realPath)) spellings.push(link.path);
    }
    return spellings;
  }

  private lookAt(path: string): void {
    let folder = this.tree.roots.find((root) => isWithin(root.path, path));
    if (!folder) return;
    if (folder.path === path) return this.renew(folder);
    const names = relativePath(folder.path, path).split('/');
    for (const [index, name] of names.entries()) {
      // What was never listed cannot be out of date, unless the folder itself has gone.
      if (!folder.slots) return this.isGone(folder) ? this.retire(folder) : undefined;
      if (folder.failure !== undefined) return this.renew(folder);
      const slot: Entry | undefined = folder.slots.has(name) ? this.tree.child(folder, name) : undefined;
      if (slot?.kind === 'folder' && index < names.length - 1) folder = slot;
      else return this.update(folder, name, slot);
    }
  }

  private update(folder: FolderEntry, name: string, known: Entry | undefined): void {
    const kind = this.tree.files.kindOf(childPath(folder.realPath, name));
    if (kind === undefined && known === undefined) return;
    if (kind === undefined && this.isGone(folder)) this.retire(folder);
    else if (SCOPE_FILES.includes(name)) this.renew(folder);
    else if (kind === 'file' && known?.kind === 'file' && !this.tree.links.has(known)) this.listener.rewritten(known);
    else this.replace(folder, name);
  }

  private isGone(folder: FolderEntry): boolean {
    return this.tree.files.kindOf(folder.realPath) !== 'folder';
  }

  /** A folder may vanish together with those above it. */
  private retire(folder: FolderEntry): void {
    if (folder.parent) this.update(folder.parent, folder.name, folder);
    else this.renew(folder);
  }

  /** Forgets all that is known of a folder, and has it scanned again. */
  private renew(folder: FolderEntry): void {
    if (folder.parent) return this.replace(folder.parent, folder.name);
    const root = this.tree.createRoot(folder.path);
    this.tree.roots[this.tree.roots.indexOf(folder)] = root;
    this.forget(folder);
    this.listener.appeared(root);
  }

  private replace(folder: FolderEntry, name: string): void {
    const slots = this.tree.slotsOf(folder);
    const known = slots.get(name);
    const kind = this.tree.files.kindOf(childPath(folder.realPath, name));
    if (kind === undefined) slots.delete(name);
    else slots.set(name, kind);
    if (typeof known === 'object') this.forget(known);
    for (const key of [name, ANY_NAME]) for (const source of folder.waiters?.get(key) ?? []) this.listener.woke(source);
    const entry = this.tree.child(folder, name);
    if (entry) this.listener.appeared(entry);
  }

  private forget(top: Entry): void {
    const entries = [top];
    for (const entry of entries) {
      entry.isGone = true;
      this.tree.links.delete(entry);
      if (entry.kind === 'file') this.tree.aliases.delete(entry.realPath, entry);
      if (entry.kind === 'folder') {
        for (const slot of entry.slots?.values() ?? []) if (typeof slot === 'object') entries.push(slot);
        for (const source of entry.waiters?.values() ?? []) this.listener.woke(source);
      }
      this.listener.removed(entry);
    }
  }
}

function destinationOf(link: Entry): string {
  return link.kind === 'blocked' ? link.cause : `${link.kind} ${link.realPath}`;
}
