import type { FileEntry } from './entries';
import type { Source } from './source';
import { usedBy, type SourceIndex } from './source-index';

/**
 * Decides which files are reported. A file that a format claims stands on its own. Any other, such as an included
 * fragment or a `defaults.md`, counts only while one of those leads to it.
 */
export class Usage {
  constructor(
    private readonly index: SourceIndex,
    /** The real paths of files that are open or were named. */
    private readonly revealed: ReadonlySet<string>,
    private readonly outdated: (source: Source) => void,
  ) {}

  /** Whether this entry is the one under which its file is reported. */
  isShown(file: FileEntry): boolean {
    return this.isVisible(file) && (file.linkCount === 0 || this.primaryOf(file.realPath) === file);
  }

  /** Of all paths to one file: the one without links if a format claims it, else the first that one does. */
  primaryOf(realPath: string): FileEntry | undefined {
    const entries = this.index.tree.entriesOf(realPath);
    const [first] = entries
      .filter((file) => this.isVisible(file) && this.index.ownerOf(file))
      .sort((a, b) => Math.sign(a.linkCount) - Math.sign(b.linkCount) || (a.path < b.path ? -1 : 1));
    return first ?? entries[0];
  }

  /** Decides whether a source is in use, and wakes the files that it holds. */
  update(source: Source): boolean {
    if (source.file.isGone) source.usage = 'unused';
    else if (this.standsAlone(source)) source.usage = 'alone';
    else {
      if (source.usage === 'alone') this.release(source);
      source.usage = hasUser(source, () => true) ? 'held' : 'unused';
    }
    if (source.usage === 'unused') return false;
    for (const used of usedBy(this.index.linkageOf(source))) {
      if (used.usage === 'unused' && !this.standsAlone(used)) this.outdated(used);
    }
    return true;
  }

  /** Files on a cycle would hold each other for ever, so all that hangs on a source is let go and then decided anew. */
  release(source: Source): void {
    const released = [source];
    for (const next of released) {
      if (next.usage === 'unused' || this.standsAlone(next) || hasUser(next, (user) => this.standsAlone(user)))
        continue;
      next.usage = 'unused';
      if (next.linkage) for (const used of usedBy(next.linkage)) released.push(used);
      this.outdated(next);
    }
  }

  private standsAlone(source: Source): boolean {
    return !source.file.isGone && this.index.ownerOf(source.file) === source && this.isShown(source.file);
  }

  private isVisible(file: FileEntry): boolean {
    return !this.index.scopes.isIgnored(file) || this.revealed.has(file.realPath);
  }
}

function hasUser(source: Source, qualifies: (user: Source) => boolean): boolean {
  for (const user of source.includers) if (user.usage !== 'unused' && qualifies(user)) return true;
  for (const user of source.consultedBy ?? []) if (user.usage !== 'unused' && qualifies(user)) return true;
  return false;
}
