import type { Edit, Move } from '../text/change';
import type { Span } from '../text/span';
import type { Source } from '../workspace/source';
import type { Link, Summary } from './format';

/** A format's part in editing: what the cursor is in, and how to write things down. Half-typed text is normal. */
export interface Authoring<S extends Summary = Summary, F = unknown> {
  complete(source: Source<S, F>, offset: number): Suggestions | undefined;
  /** Explains the key, parameter or placeholder under the cursor. */
  explain(source: Source<S, F>, offset: number): Explanation | undefined;
  signature?(source: Source<S, F>, offset: number): Signature | undefined;
  outline?(source: Source<S, F>): OutlineItem[];

  /** What the link has to say once its file lies at `from` and its target at `to`; nothing if it cannot reach there. */
  spell(source: Source<S, F>, link: Link<S, F>, from: string, to: string): string | undefined;
  /** Makes a reference say `written`, keeping its quotes. */
  rewrite(source: Source<S, F>, link: Link<S, F>, written: string): Edit;
  remove(source: Source<S, F>, link: Link<S, F>): Edit[];
  /** What a reference that names nothing could have said. Lazy, since callers take a bounded number. */
  alternatives(source: Source<S, F>, link: Link<S, F>): Iterable<string>;

  /** Why a skill cannot be called this, if it cannot. */
  objectTo(name: string): string | undefined;
  /** The move that gives a file this name. */
  moveToName(source: Source<S, F>, name: string): Move;
  /** Brings the name that a file states in line with a path to which it is about to move. */
  restate(source: Source<S, F>, path: string): Edit[];

  /** Where a new skill of this name belongs in a project, as `Format.projectOf` names it. `origin` is the file it is taken from. */
  pathIn(project: string, name: string, origin?: string): string;
  /** The text of a valid new file. */
  scaffold(path: string, body: string): string;
  /** Replaces a selection with an include of the new file at `path`; nothing if the selection is not the skill's text. */
  extract(source: Source<S, F>, selection: Span, path: string): (Restructuring & { readonly body: string }) | undefined;
  /** Replaces an include with its text; nothing if that would lose something. */
  inline(source: Source<S, F>, link: Link<S, F>): Restructuring | undefined;
}

export interface Restructuring {
  readonly edits: readonly Edit[];
  /** Says so where the resolved text changes its order: "moves it ahead of the text above". */
  readonly caveat?: string;
}

export interface Suggestions {
  /** What an accepted suggestion replaces. It lies on one line and holds the cursor. */
  readonly span: Span;
  /** Best first. */
  readonly items: readonly Suggestion[];
  /** Set where more typing may bring other items. */
  readonly isIncomplete?: boolean;
}

/** All text here is plain, never Markdown. */
export interface Suggestion {
  readonly label: string;
  readonly kind: 'skill' | 'folder' | 'key' | 'variable' | 'value';
  /** The label, unless given. */
  readonly insert?: string;
  readonly description?: string;
  readonly closesCycle?: boolean;
}

export interface Explanation {
  readonly span: Span;
  readonly title: string;
  readonly text: string;
}

export interface Signature {
  readonly label: string;
  /** Spans of the label. */
  readonly parameters: readonly Span[];
  readonly active: number | undefined;
}

export interface OutlineItem {
  readonly name: string;
  readonly kind: 'block' | 'skill' | 'field' | 'include';
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children: readonly OutlineItem[];
}
