import type { Format, Summary } from '../formats/format';
import { ANY_NAME, type Entry, type FileEntry, type FolderEntry } from './entries';
import type { Linkage, Source } from './source';
import type { SourceIndex } from './source-index';

/**
 * A format's way to other files while it links one. It remembers what was asked, so that linking runs again
 * when an answer changes. It sees ignored files too, and never waits for the scan.
 *
 * A file that is found counts as asked for only once it is passed to `include` or `consult`.
 */
export class Lookup<S extends Summary = Summary, F = unknown> {
  readonly contexts: Source<S, F>[] = [];
  readonly waits: Linkage['waits'][number][] = [];

  constructor(
    private readonly index: SourceIndex,
    private readonly format: Format<S, F>,
  ) {}

  child(folder: FolderEntry, name: string): Entry | undefined {
    const entry = this.index.tree.child(folder, name);
    if (entry?.kind !== 'file') this.waits.push({ folder, name });
    return entry;
  }

  /** The file `name` in the folder `folderName`, or the link that is in the way. */
  grandchild(folder: FolderEntry, folderName: string, name: string): Entry | undefined {
    const inner = this.index.tree.child(folder, folderName);
    // Whatever is found or missed in the inner folder already hears of that folder's end.
    if (inner?.kind === 'folder') return this.child(inner, name);
    this.waits.push({ folder, name: folderName });
    return inner?.kind === 'blocked' ? inner : undefined;
  }

  /** The names in a folder, sorted. */
  names(folder: FolderEntry): string[] {
    this.waits.push({ folder, name: ANY_NAME });
    return [...this.index.tree.slotsOf(folder).keys()].sort();
  }

  /** What lies at a path. Links are followed to the real entry, so one file is one file. */
  find(path: string): Entry | 'outside' | undefined {
    const { tree } = this.index;
    const reached = tree.walk(path);
    if (!reached) return 'outside';
    const { entry, rest } = reached;
    const [missing] = rest;
    if (entry.kind === 'file' && entry.linkCount === 0 && missing === undefined) return entry;

    if (entry.kind === 'folder' && missing !== undefined) this.waits.push({ folder: entry, name: missing });
    else if (entry.parent) this.waits.push({ folder: entry.parent, name: entry.name });
    if (entry.kind === 'blocked') return entry.leadsOutside ? 'outside' : entry;
    if (missing !== undefined) return undefined;
    return entry.linkCount === 0 ? entry : tree.findReal(entry.realPath);
  }

  /** The file as this format reads it, for the target of a link. */
  include(file: FileEntry): Source<S, F> {
    return this.index.sourceOf(file, this.format);
  }

  /** The same for a file that shapes this one without being included. Any edit to it has this one linked again. */
  consult(file: FileEntry): Source<S, F> {
    const context = this.include(file);
    this.contexts.push(context);
    return context;
  }
}
