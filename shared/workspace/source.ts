import type { Position, Range } from 'vscode-languageserver-types';
import type { Config } from '../config/config';
import type { Fault } from '../diagnostics/fault';
import type { Format, Link, Summary } from '../formats/format';
import { analyse, type Cycle } from '../graph/components';
import { Lines } from '../text/lines';
import type { Span } from '../text/span';
import type { FileEntry, FolderEntry } from './entries';
import type { SourceIndex } from './source-index';

/** What one run of `Format.link` found, and what it looked for in vain. */
export interface Linkage<S extends Summary = Summary, F = unknown> {
  readonly links: readonly Link<S, F>[];
  readonly contexts: readonly Source<S, F>[];
  readonly waits: readonly { readonly folder: FolderEntry; readonly name: string }[];
}

const NOBODY: ReadonlySet<never> = new Set();

/** One file as one format reads it: a node of the include graph. All but the summary is worked out when first asked for. */
export class Source<S extends Summary = Summary, F = unknown> {
  // The index and the reporter keep these fields; formats and features use the accessors below.
  /** An outdated linkage stays until its successor is there, so that the reverse edges can be taken back. */
  linkage: Linkage<S, F> | undefined;
  isLinked = false;
  isAnalysed = false;
  analysedCycle: Cycle | undefined;
  derived: F | undefined;
  includedBy: Set<Source> | undefined;
  consultedBy: Set<Source> | undefined;
  /** Whether the file counts in its own right, because such a file leads to it, or not at all. */
  usage: 'alone' | 'held' | 'unused' = 'unused';
  /** The name under which the catalog holds it, if it does. */
  listedAs: string | undefined;
  /** Faults that other files' checks placed here, and the files in which this one's check placed some. */
  placedHere: Map<Source, Fault[]> | undefined;
  placedIn: readonly Source[] | undefined;

  constructor(
    readonly index: SourceIndex,
    readonly format: Format<S, F>,
    readonly file: FileEntry,
    public summary: S,
    /** The length of the text that the summary describes; absent if the file cannot be read. */
    public length: number | undefined,
  ) {}

  get path(): string {
    return this.file.path;
  }

  /** The path for people: relative to the workspace. */
  get label(): string {
    return this.index.tree.label(this.path);
  }

  get config(): Config {
    return this.index.scopes.of(this.file.parent).config;
  }

  get isReadable(): boolean {
    return this.length !== undefined;
  }

  get links(): readonly Link<S, F>[] {
    return this.index.linkageOf(this).links;
  }

  /** The files that `Format.link` consulted, in that order. */
  get contexts(): readonly Source<S, F>[] {
    return this.index.linkageOf(this).contexts;
  }

  /** Complete once the workspace has settled. Holds ignored and unused files too, where they were ever linked. */
  get includers(): ReadonlySet<Source> {
    return this.includedBy ?? NOBODY;
  }

  /** What `Format.derive` made of this file. */
  get facts(): F {
    if (!this.isAnalysed) analyse(this);
    return this.derived as F;
  }

  /** The cycle through other files on which this one lies, if any. */
  get cycle(): Cycle | undefined {
    if (!this.isAnalysed) analyse(this);
    return this.analysedCycle;
  }

  sharesCycleWith(other: Source): boolean {
    return other === this || (this.cycle !== undefined && this.cycle === other.analysedCycle);
  }

  /** The text that the summary's offsets refer to. Reads the file unless it is open or was read lately. */
  text(): string {
    return this.index.texts.of(this);
  }

  offsetAt(position: Position): number {
    return this.index.texts.linesOf(this).offsetAt(position);
  }

  rangeOf(span: Span): Range {
    const { head = '' } = this.summary;
    const isNearStart = span.end <= Math.min(head.length, SHORT_TEXT);
    return (isNearStart ? new Lines(head.slice(0, span.end + 1)) : this.index.texts.linesOf(this)).rangeOf(span);
  }
}

/** Up to here, counting lines afresh is cheaper than reading the file and keeping its line starts. */
const SHORT_TEXT = 2048;
