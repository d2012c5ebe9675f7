import { MultiMap } from '../multi-map';
import { baseName, childPath, isWithin, rebase, relativePath } from '../text/paths';
import { BlockedLink, FileEntry, FolderEntry, type Entry } from './entries';
import { attempt, FileError, type EntryKind, type FileSystem } from './file-system';

/**
 * What is known of the workspace's folders. Each is listed when first asked for, so names match in their exact
 * case on every system. This is also the fence: no entry exists for anything whose real path lies outside.
 */
export class Tree {
  /** The outermost workspace folders. */
  readonly roots: FolderEntry[];
  /** The entries that are links themselves. */
  readonly links = new Set<Entry>();
  /** Files reached through a link, by real path. */
  readonly aliases = new MultiMap<string, FileEntry>();

  constructor(
    readonly files: FileSystem,
    readonly folderPaths: readonly string[],
  ) {
    const paths = [...new Set(folderPaths)];
    this.roots = paths
      .filter((path) => !paths.some((other) => other !== path && isWithin(other, path)))
      .map((path) => this.createRoot(path));
  }

  createRoot(path: string): FolderEntry {
    const realPath = attempt(() => this.files.realPath(path));
    return new FolderEntry(undefined, baseName(path), path, realPath instanceof FileError ? path : realPath, 0);
  }

  slotsOf(folder: FolderEntry): Map<string, Entry | EntryKind> {
    if (folder.slots) return folder.slots;
    const listing = attempt(() => this.files.list(folder.realPath));
    if (listing instanceof FileError) folder.failure = listing.message;
    return (folder.slots = listing instanceof FileError ? new Map<string, EntryKind>() : listing);
  }

  child(folder: FolderEntry, name: string): Entry | undefined {
    const slots = this.slotsOf(folder);
    const slot = slots.get(name);
    if (typeof slot !== 'string') return slot;
    const entry = this.createEntry(folder, name, slot);
    slots.set(name, entry);
    if (slot === 'link') this.links.add(entry);
    if (entry.kind === 'file' && entry.linkCount > 0) this.aliases.add(entry.realPath, entry);
    return entry;
  }

  /** Goes as far along a path as there are entries; `rest` holds the names that are left. Nothing if it lies outside. */
  walk(path: string): { entry: Entry; rest: string[] } | undefined {
    const root = this.roots.find((root) => isWithin(root.path, path));
    if (!root) return undefined;
    const names = path === root.path ? [] : relativePath(root.path, path).split('/');
    let entry: Entry = root;
    let taken = 0;
    for (const name of names) {
      const next: Entry | undefined = entry.kind === 'folder' ? this.child(entry, name) : undefined;
      if (!next) break;
      entry = next;
      taken++;
    }
    return { entry, rest: names.slice(taken) };
  }

  find(path: string): Entry | undefined {
    const reached = this.walk(path);
    return reached?.rest.length === 0 ? reached.entry : undefined;
  }

  /** The real path of what is, or would be, at `path`; nothing if that lies outside. */
  realPathOf(path: string): string | undefined {
    const reached = this.walk(this.inside(path) ?? path);
    if (!reached || reached.entry.kind === 'blocked') return undefined;
    return reached.rest.reduce(childPath, reached.entry.realPath);
  }

  /** A path as the workspace spells it, which differs where a workspace folder is itself reached through a link. */
  inside(path: string): string | undefined {
    return this.roots.some((root) => isWithin(root.path, path)) ? path : this.pathOfReal(path);
  }

  pathOfReal(realPath: string): string | undefined {
    const root = this.roots.find((root) => isWithin(root.realPath, realPath));
    return root && rebase(realPath, root.realPath, root.path);
  }

  /** The entry that is reached through no link. */
  findReal(realPath: string): Entry | undefined {
    const path = this.pathOfReal(realPath);
    return path === undefined ? undefined : this.find(path);
  }

  /** Every entry of one file, the one without links first. */
  entriesOf(realPath: string): FileEntry[] {
    const real = this.findReal(realPath);
    return [...(real?.kind === 'file' ? [real] : []), ...this.aliases.get(realPath)];
  }

  /** The path for people: relative to its workspace folder, which is named where there are several. */
  label(path: string): string {
    const root = this.roots.find((root) => isWithin(root.path, path));
    if (!root) return path;
    const relative = relativePath(root.path, path);
    return this.roots.length === 1 && relative ? relative : [root.name, relative].filter(Boolean).join('/');
  }

  createEntry(parent: FolderEntry, name: string, kind: EntryKind): Entry {
    const path = childPath(parent.path, name);
    const place = parent.realPath === parent.path ? path : childPath(parent.realPath, name);
    if (kind === 'file') return new FileEntry(parent, name, path, place, parent.linkCount);
    if (kind === 'folder') return new FolderEntry(parent, name, path, place, parent.linkCount);

    const blocked = (cause: string, leadsOutside = false) => new BlockedLink(parent, name, path, cause, leadsOutside);
    const realPath = attempt(() => this.files.realPath(place));
    if (realPath instanceof FileError) return blocked(`it is a broken link: ${realPath.message}`);
    if (this.pathOfReal(realPath) === undefined) return blocked('it is a link that leads out of the workspace', true);
    if (isWithin(realPath, place)) return blocked('it is a link that loops back to a folder above it');
    const targetKind = this.files.kindOf(realPath);
    if (targetKind === undefined) return blocked('it is a link to something that is neither a file nor a folder');
    return new (targetKind === 'folder' ? FolderEntry : FileEntry)(parent, name, path, realPath, parent.linkCount + 1);
  }
}
