import type { Fault, PlacedFault } from '../diagnostics/fault';
import type { Segment } from '../resolve/segment';
import type { Span } from '../text/span';
import type { Lookup } from '../workspace/lookup';
import type { Source } from '../workspace/source';
import type { Authoring } from './authoring';
import type { Shipping } from './shipping';

/**
 * All that the rest of Skillweave knows of a format. A file passes through the steps in the order given here,
 * and each step's result is kept until something that it read changes.
 */
export interface Format<S extends Summary = Summary, F = unknown> {
  readonly id: string;
  readonly title: string;

  /** Whether a file at this path is this format's: surely, never, or depending on what `recognises` finds in it. */
  claims(path: string): boolean | 'maybe';
  /** Settles a `maybe`. The text is absent where the file cannot be read. */
  recognises?(path: string, text: string | undefined): boolean;

  /** Reads one file on its own, never throwing. Also called for unclaimed files that `link` asks for. */
  summarise(file: FileText): S;
  /** Finds what the references name, and any other file that shapes this one. */
  link(source: Source<S, F>, lookup: Lookup<S, F>): Link<S, F>[];
  /**
   * Works out what includers need to know without expanding text. Runs bottom-up, so the facts of every target
   * are ready, except those for which `source.sharesCycleWith(target)` holds.
   */
  derive(source: Source<S, F>): F;
  /** The faults that depend on other files. The summary's faults are added by the caller. */
  check(source: Source<S, F>): Fault[];
  /** Set where no check places a fault in another file, so that one file can be checked without a scan. */
  readonly keepsFaultsLocal?: true;
  resolve(source: Source<S, F>, options: ResolveOptions): Composition | Refusal;

  /** The folder under which this file is listed with its kin. */
  projectOf(source: Source<S, F>): string;
  /** The folder to open as the workspace for a file that lies in none. `exists` tells whether a path does. */
  standaloneRoot(path: string, exists: (path: string) => boolean): string;

  readonly authoring: Authoring<S, F>;
  /** Absent for a format that `build` passes by. */
  readonly shipping?: Shipping<S, F>;
}

export interface FileText {
  readonly path: string;
  /** Empty for an unreadable file. Text from disk has lost its byte order mark; an editor's buffer may still hold one. */
  readonly text: string;
  readonly hasByteOrderMark: boolean;
  /** Whether the file lies directly in a workspace folder. */
  readonly isAtRoot: boolean;
}

/** What the index keeps of a file. It holds no body, and no slice of the text (see `detach`). */
export interface Summary {
  /** `defaults` and `settings` shape other files, and have no resolved text of their own. */
  readonly role: 'skill' | 'defaults' | 'settings';
  /** What people call the file: its slug or its stem. */
  readonly name: string;
  /** Where the file states its own name. */
  readonly nameSpan: Span | undefined;
  readonly description: string | undefined;
  readonly references: readonly Reference[];
  /** The faults that need no other file. */
  readonly faults: readonly Fault[];
  /** The characters that the file itself adds to an includer's text. */
  readonly size: number;
  /** The start of the file, if the summary holds it anyway. Places within it are found without reading the file. */
  readonly head?: string;
}

/** One include as written. The span covers the slug or path, without quotes. */
export interface Reference extends Span {
  readonly written: string;
}

/** A reference and what it names. A reference to a folder of skills has one link for each. */
export interface Link<S extends Summary = Summary, F = unknown> {
  readonly reference: S['references'][number];
  readonly target: Source<S, F> | undefined;
  /** Why there is no target. */
  readonly miss?: 'not-found' | 'outside' | 'remote' | 'invalid';
  /** For `not-found`: the file whose creation would heal the link, if there is one. */
  readonly expected?: string;
}

export interface ResolveOptions {
  /** Which skill, where a file holds several. */
  readonly skill?: string;
  /** Values for placeholders. When present, even if empty, placeholders are filled. */
  readonly variables?: ReadonlyMap<string, string>;
  /** Stands in for checking each file that takes part, where the caller resolves many skills and nothing changes. */
  readonly faultsOf?: (source: Source) => PlacedFault[];
}

interface Outcome {
  /** The faults of every file that took part. */
  readonly faults: readonly PlacedFault[];
  /** The skills to choose from, where a file can hold several, and the one that was taken. */
  readonly skills?: readonly string[];
  readonly skill?: string;
}

export interface Refusal extends Outcome {
  readonly refused: true;
  /** The cause, where it is none of the faults: there is no skill of that name, say. */
  readonly reason?: string;
}

export interface Composition extends Outcome {
  readonly refused: false;
  /** The resolved text. */
  readonly segments: readonly Segment[];
  /** All that the model reads, where that is more than `segments`: a prompt's two sections under their headings. */
  readonly whole?: readonly Segment[];
  /** JSON values. */
  readonly properties: Readonly<Record<string, unknown>>;
  /** Set where composing changes the properties, so that a preview has to show them. */
  readonly mergesProperties?: true;
  /** The placeholders that `ResolveOptions.variables` can fill. */
  readonly variables: readonly Variable[];
  /** What the text leaves out without being at fault, such as remote imports. */
  readonly notes?: readonly string[];
  /** A part that belongs in the text but cannot be had, as it is written. Such a text is not shipped by default. */
  readonly unavailable?: string;
}

export interface Variable {
  readonly name: string;
  readonly description?: string;
  readonly default?: string;
}
