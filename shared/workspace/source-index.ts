import type { Fault } from '../diagnostics/fault';
import type { Format, Summary } from '../formats/format';
import { MultiMap } from '../multi-map';
import { FILE_START } from '../text/span';
import type { Buffers } from './buffers';
import { Catalog } from './catalog';
import type { FileEntry } from './entries';
import { FileError, FileTooLarge } from './file-system';
import { Lookup } from './lookup';
import { Scopes } from './scope';
import { Source, type Linkage } from './source';
import { Texts } from './texts';
import { Tree } from './tree';

export interface IndexListener {
  /** Something that the source's check reads has changed. */
  outdated(source: Source): void;
  /** The source has lost one of the files that lead to it. */
  released(source: Source): void;
}

/** Summaries and the edges between them, and the rules by which a change outdates them. */
export class SourceIndex {
  readonly tree: Tree;
  readonly scopes: Scopes;
  readonly texts: Texts;
  readonly catalog: Catalog;

  constructor(
    files: Buffers,
    folders: readonly string[],
    readonly formats: readonly Format[],
    private readonly listener: IndexListener,
  ) {
    this.tree = new Tree(files, folders);
    this.scopes = new Scopes(this.tree);
    this.texts = new Texts(files);
    this.catalog = new Catalog((source) => listener.outdated(source));
  }

  /** The file as read by the first format that claims it. */
  ownerOf(file: FileEntry): Source | undefined {
    if (file.owner === undefined) {
      const format = this.formats.find((format) => this.isClaimedBy(format, file));
      file.owner = format ? this.sourceOf(file, format) : null;
    }
    return file.owner ?? undefined;
  }

  sourceOf<S extends Summary, F>(file: FileEntry, format: Format<S, F>): Source<S, F> {
    for (const source of file.sources) if (source.format === format) return source as Source<S, F>;
    const { summary, length } = this.summarise(file, format);
    const source = new Source(this, format, file, summary, length);
    file.sources = file.sources.length === 0 ? [source] : [...file.sources, source];
    return source;
  }

  linkageOf<S extends Summary, F>(source: Source<S, F>): Linkage<S, F> {
    if (source.isLinked && source.linkage) return source.linkage;
    const lookup = new Lookup(this, source.format);
    const links = source.format.link(source, lookup);
    // An array that grew by pushing holds room for sixteen more, which a large workspace adds up.
    const linkage = { links, contexts: lookup.contexts.slice(), waits: lookup.waits.slice() };
    this.setLinkage(source, linkage);
    source.isLinked = true;
    return linkage;
  }

  /** Reads a file again. */
  reload(file: FileEntry, changedOnDisk: boolean): void {
    this.texts.forget(file, changedOnDisk);
    file.owner = undefined;
    for (const source of file.sources) {
      Object.assign(source, this.summarise(file, source.format));
      this.unlink(source);
      for (const heir of source.consultedBy ?? []) this.unlink(heir);
    }
  }

  remove(file: FileEntry): void {
    this.texts.forget(file, true);
    for (const source of file.sources) {
      for (const user of [...source.includers, ...(source.consultedBy ?? [])]) this.unlink(user);
      this.setLinkage(source, undefined);
    }
  }

  /** Has a source linked again, and everything above it analysed again. */
  unlink(source: Source): void {
    source.isLinked = false;
    this.listener.outdated(source);
    // A source is analysed only after all below it, so the climb can stop at one that is already outdated.
    const stale = source.isAnalysed ? [source] : [];
    source.isAnalysed = false;
    const outdate = (user: Source) => {
      if (!user.isAnalysed) return;
      user.isAnalysed = false;
      this.listener.outdated(user);
      stale.push(user);
    };
    for (const next of stale) {
      next.includedBy?.forEach(outdate);
      next.consultedBy?.forEach(outdate);
    }
  }

  private setLinkage(source: Source, linkage: Linkage | undefined): void {
    const old = source.linkage;
    source.linkage = linkage;
    if (old) {
      for (const { target } of old.links) target?.includedBy?.delete(source);
      for (const context of old.contexts) context.consultedBy?.delete(source);
      for (const { folder, name } of old.waits) folder.waiters?.delete(name, source);
    }
    if (linkage) {
      for (const { target } of linkage.links) if (target) (target.includedBy ??= new Set()).add(source);
      for (const context of linkage.contexts) (context.consultedBy ??= new Set()).add(source);
      for (const { folder, name } of linkage.waits) (folder.waiters ??= new MultiMap()).add(name, source);
    }
    if (!old) return;
    for (const used of usedBy(old)) {
      if (!used.includedBy?.has(source) && !used.consultedBy?.has(source)) this.listener.released(used);
    }
  }

  private isClaimedBy(format: Format, file: FileEntry): boolean {
    const claim = format.claims(file.path);
    if (claim !== 'maybe') return claim;
    const { text } = this.texts.read(file);
    return format.recognises?.(file.path, text instanceof FileError ? undefined : text) ?? false;
  }

  private summarise<S extends Summary>(file: FileEntry, format: Format<S>): { summary: S; length: number | undefined } {
    const { text, hasByteOrderMark } = this.texts.read(file);
    const { path } = file;
    const isAtRoot = this.tree.folderPaths.includes(file.parent.path);
    if (text instanceof FileError) {
      const blank = format.summarise({ path, text: '', hasByteOrderMark, isAtRoot });
      return { summary: { ...blank, faults: [unreadable(text)] }, length: undefined };
    }
    return { summary: format.summarise({ path, text, hasByteOrderMark, isAtRoot }), length: text.length };
  }
}

/** The files that a linkage leads to. */
export function usedBy({ links, contexts }: Linkage): Source[] {
  const used = [...contexts];
  for (const { target } of links) if (target) used.push(target);
  return used;
}

function unreadable(error: FileError): Fault {
  const code = error instanceof FileTooLarge ? 'file-too-large' : 'file-unreadable';
  const message = `This file is not read: ${error.message}. Correct that, or exclude it in skillweave.json.`;
  return { code, severity: 'error', message, span: FILE_START };
}
