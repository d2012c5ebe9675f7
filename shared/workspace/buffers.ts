import { MAX_FILE_BYTES } from '../limits';
import { baseName, folderOf } from '../text/paths';
import { attempt, FileError, FileTooLarge, type EntryKind, type FileSystem } from './file-system';

/** The disk with an editor's open buffers laid over it, by real path. A buffer exists even where no file does. */
export class Buffers implements FileSystem {
  private readonly texts = new Map<string, string>();
  private impliedEntries: Map<string, Map<string, EntryKind>> | undefined;

  constructor(private readonly disk: FileSystem) {}

  has(path: string): boolean {
    return this.texts.has(path);
  }

  set(path: string, text: string | undefined): void {
    if (text === undefined || !this.texts.has(path)) this.impliedEntries = undefined;
    if (text === undefined) this.texts.delete(path);
    else this.texts.set(path, text);
  }

  /** Editors keep the mark out of their buffers, so only the disk knows. */
  hasByteOrderMarkOnDisk(path: string): boolean {
    const saved = attempt(() => this.disk.read(path));
    return typeof saved === 'string' && saved.startsWith('\uFEFF');
  }

  list(folder: string): Map<string, EntryKind> {
    const implied = this.impliedIn(folder);
    if (!implied) return this.disk.list(folder);
    const listed = attempt(() => this.disk.list(folder));
    const entries = listed instanceof FileError ? new Map<string, EntryKind>() : listed;
    for (const [name, kind] of implied) if (!entries.has(name)) entries.set(name, kind);
    return entries;
  }

  kindOf(path: string): EntryKind | undefined {
    return this.disk.kindOf(path) ?? this.impliedIn(folderOf(path))?.get(baseName(path));
  }

  realPath(path: string): string {
    return this.disk.realPath(path);
  }

  read(path: string): string {
    const text = this.texts.get(path);
    if (text === undefined) return this.disk.read(path);
    if (Buffer.byteLength(text) > MAX_FILE_BYTES) throw new FileTooLarge();
    return text;
  }

  private impliedIn(folder: string): Map<string, EntryKind> | undefined {
    if (this.texts.size === 0) return undefined;
    if (!this.impliedEntries) {
      this.impliedEntries = new Map();
      for (const file of this.texts.keys()) {
        for (let path = file; path.includes('/') && path !== '/'; path = folderOf(path)) {
          const entries = this.impliedEntries.get(folderOf(path)) ?? new Map<string, EntryKind>();
          this.impliedEntries.set(folderOf(path), entries.set(baseName(path), path === file ? 'file' : 'folder'));
        }
      }
    }
    return this.impliedEntries.get(folder);
  }
}
