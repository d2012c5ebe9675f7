import { Reporter, type FileReport } from '../diagnostics/reporter';
import { FORMATS } from '../formats/registry';
import { Queue } from '../queue';
import { TokenCounter, type CountTokens } from '../resolve/tokens';
import { Buffers } from './buffers';
import type { Entry, FileEntry } from './entries';
import type { FileSystem } from './file-system';
import { Refresher } from './refresh';
import { Scanner } from './scanner';
import type { Source } from './source';
import { SourceIndex } from './source-index';
import { OutdatedSummary } from './texts';
import { Usage } from './usage';

/** Enough for any one save or move to take effect at once, and few enough not to hold up a keystroke. */
const PATHS_PER_REFRESH = 64;
/** A branch switch can outdate every file of a large answer, one after the other. */
const MAX_RETRIES = 1000;

/**
 * The engine's front door. Tell it what changed, and call `step` until it is settled: each step is short, and may
 * yield a file's new diagnostics. Questions about one file are answered correctly at any time, even before a scan.
 */
export class Workspace {
  readonly index: SourceIndex;
  readonly tokens: TokenCounter;
  readonly reporter: Reporter;

  private readonly buffers: Buffers;
  private readonly usage: Usage;
  private readonly scanner: Scanner;
  private readonly refresher: Refresher;
  private readonly revealed = new Set<string>();

  private readonly changedPaths = new Queue<string>();
  private readonly released = new Queue<Source>();
  private readonly outdatedAndRevealed = new Queue<Entry>();
  private readonly outdated = new Queue<Entry>();

  constructor(disk: FileSystem, folders: readonly string[], countTokens: CountTokens) {
    const outdated = (source: Source) => this.outdate(source.file);
    this.buffers = new Buffers(disk);
    this.index = new SourceIndex(this.buffers, folders, FORMATS, {
      outdated,
      released: (source) => this.released.add(source),
    });
    this.tokens = new TokenCounter(countTokens);
    this.usage = new Usage(this.index, this.revealed, outdated);
    this.reporter = new Reporter(this.index, this.usage, this.tokens, outdated);
    this.scanner = new Scanner(this.index, (entry) => this.outdateWithAliases(entry));
    this.refresher = new Refresher(this.index.tree, {
      rewritten: (file) => this.reload(file, true),
      appeared: (entry) => this.scanner.visit(entry),
      woke: (source) => this.index.unlink(source),
      removed: (entry) => {
        if (entry.kind === 'file') this.index.remove(entry);
        if (entry.kind !== 'folder' || entry.failure !== undefined) this.outdateWithAliases(entry);
      },
    });
  }

  /** Whether the catalog and every source's includers are complete, and every report is out. */
  get isSettled(): boolean {
    return this.isScanned && this.released.size + this.outdatedAndRevealed.size + this.outdated.size === 0;
  }

  /** Whether every file is known, though some may be waiting to be checked again. */
  get isScanned(): boolean {
    return this.scanner.isDone && this.changedPaths.size === 0;
  }

  get hasOutdatedOpenFile(): boolean {
    return this.outdatedAndRevealed.size > 0;
  }

  startScan(): void {
    for (const root of this.index.tree.roots) this.scanner.visit(root);
  }

  /** Has a file, or all in a folder, reported even if it is ignored. Reveal folders before the scan starts. */
  reveal(path: string): void {
    const entry = this.index.tree.find(path);
    if (entry?.kind === 'folder') this.index.scopes.exemptFolder(entry);
    else if (entry?.kind === 'file') this.revealed.add(entry.realPath);
    if (entry) this.scanner.visit(entry);
    if (entry?.kind === 'file') this.outdate(entry);
  }

  /** Sets what an editor holds for a file. Without a text, the file is closed and the disk counts again. */
  edit(path: string, text: string | undefined): void {
    const { tree } = this.index;
    const realPath = this.buffers.has(path) ? path : tree.realPathOf(path);
    if (realPath === undefined) return;
    const wasOpen = this.buffers.has(realPath);
    this.buffers.set(realPath, text);
    if (text === undefined) this.revealed.delete(realPath);
    else this.revealed.add(realPath);
    const isKeystroke = wasOpen && text !== undefined;
    if (!isKeystroke) this.refresher.refresh([tree.pathOfReal(realPath) ?? path]);
    for (const file of tree.entriesOf(realPath)) {
      if (isKeystroke) this.reload(file, false);
      else this.outdate(file);
    }
  }

  /** Says that something was created, changed or deleted at these paths, files or folders. */
  changed(paths: Iterable<string>): void {
    for (const path of paths) this.changedPaths.add(path);
    this.refreshSome();
  }

  /** The file at a path, as its format reads it; nothing for a file that is no format's. */
  sourceAt(path: string): Source | undefined {
    const realPath = this.index.tree.realPathOf(path);
    const file = realPath === undefined ? undefined : this.usage.primaryOf(realPath);
    return file && (this.index.ownerOf(file) ?? file.sources.find((source) => source.usage !== 'unused'));
  }

  step(): FileReport | undefined {
    for (let source; (source = this.released.take());) this.usage.release(source);
    const entry = this.outdatedAndRevealed.take() ?? (this.refreshSome() ? undefined : this.outdated.take());
    if (entry) return this.consistently(() => this.reporter.report(entry));
    this.scanner.step();
    return undefined;
  }

  /** Steps until settled or told to pause, keeping `reports` to the paths that have diagnostics. */
  settle(reports = new Map<string, FileReport>(), pauses?: () => boolean): Map<string, FileReport> {
    while (!this.isSettled && !pauses?.()) {
      const report = this.step();
      if (report?.diagnostics.length) reports.set(report.path, report);
      else if (report && reports.size > 0) reports.delete(report.path);
    }
    return reports;
  }

  /** Runs a query, and runs it again if it meets a file that has changed unannounced. */
  consistently<T>(query: () => T): T {
    for (let retries = 0; ; retries++) {
      try {
        return query();
      } catch (error) {
        if (!(error instanceof OutdatedSummary) || retries === MAX_RETRIES) throw error;
        this.refresher.refresh([error.path]);
      }
    }
  }

  private refreshSome(): boolean {
    if (this.changedPaths.size === 0) return false;
    const paths = Array.from({ length: PATHS_PER_REFRESH }, () => this.changedPaths.take());
    this.refresher.refresh(paths.filter((path) => path !== undefined));
    return true;
  }

  private reload(file: FileEntry, changedOnDisk: boolean): void {
    this.outdate(file);
    this.index.reload(file, changedOnDisk);
  }

  private outdate(entry: Entry): void {
    const isRevealed = entry.kind === 'file' && this.revealed.size > 0 && this.revealed.has(entry.realPath);
    (isRevealed ? this.outdatedAndRevealed : this.outdated).add(entry);
  }

  /** One path's coming or going can change under which path a file is reported. */
  private outdateWithAliases(entry: Entry): void {
    this.outdate(entry);
    if (entry.kind !== 'file' || this.index.tree.links.size === 0) return;
    for (const alias of this.index.tree.aliases.get(entry.realPath)) this.outdate(alias);
  }
}
