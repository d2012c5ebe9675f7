import { Lines } from '../text/lines';
import type { Buffers } from './buffers';
import type { FileEntry } from './entries';
import { attempt, FileError } from './file-system';
import type { Source } from './source';

const MAX_CACHED_CHARACTERS = 8 * 1024 * 1024;

export interface Content {
  readonly text: string | FileError;
  readonly hasByteOrderMark: boolean;
}

/** Thrown where a file changed on disk before any watcher said so. `Workspace.consistently` recovers from it. */
export class OutdatedSummary extends Error {
  constructor(readonly path: string) {
    super(`${path} keeps changing while it is being read`);
  }
}

/** Bodies on demand: the index holds none, so they are read again when needed, and only the latest are kept. */
export class Texts {
  private readonly cached = new Map<FileEntry, { text: string; lines?: Lines }>();
  private cachedCharacters = 0;
  /** A file is often needed twice running: to tell its format, to summarise it, to place its faults. */
  private latest: { file: FileEntry; content: Content } | undefined;
  private readonly marksOfOpenFiles = new Map<string, boolean>();

  constructor(private readonly files: Buffers) {}

  read(file: FileEntry): Content {
    if (this.latest?.file !== file) this.latest = { file, content: this.load(file.realPath) };
    return this.latest.content;
  }

  of(source: Source): string {
    return this.keep(source).text;
  }

  linesOf(source: Source): Lines {
    const kept = this.keep(source);
    return (kept.lines ??= new Lines(kept.text));
  }

  forget(file: FileEntry, changedOnDisk: boolean): void {
    this.cachedCharacters -= this.cached.get(file)?.text.length ?? 0;
    this.cached.delete(file);
    this.latest = undefined;
    if (changedOnDisk) this.marksOfOpenFiles.delete(file.realPath);
  }

  private load(realPath: string): Content {
    const text = attempt(() => this.files.read(realPath));
    if (text instanceof FileError) return { text, hasByteOrderMark: false };
    const startsWithMark = text.charCodeAt(0) === 0xfeff;
    if (!this.files.has(realPath))
      return { text: startsWithMark ? text.slice(1) : text, hasByteOrderMark: startsWithMark };
    const hasMarkOnDisk = this.marksOfOpenFiles.get(realPath) ?? this.files.hasByteOrderMarkOnDisk(realPath);
    this.marksOfOpenFiles.set(realPath, hasMarkOnDisk);
    return { text, hasByteOrderMark: startsWithMark || hasMarkOnDisk };
  }

  private keep(source: Source): { text: string; lines?: Lines } {
    if (!source.isReadable) return { text: '' };
    const known = this.cached.get(source.file);
    const text = known?.text ?? this.read(source.file).text;
    if (text instanceof FileError || text.length !== source.length) throw new OutdatedSummary(source.path);
    if (known) return known;
    if (!text.startsWith(source.summary.head ?? '')) throw new OutdatedSummary(source.path);
    if ((this.cachedCharacters += text.length) > MAX_CACHED_CHARACTERS) {
      this.cached.clear();
      this.cachedCharacters = text.length;
    }
    const kept = { text };
    this.cached.set(source.file, kept);
    return kept;
  }
}
