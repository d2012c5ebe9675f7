import type { Span } from './span';

export interface Edit extends Span {
  readonly text: string;
}

/** One undoable step. Edits address files as they are now; creations and moves come after them. */
export interface Change {
  readonly edits?: readonly { readonly path: string; readonly edits: readonly Edit[] }[];
  readonly creations?: readonly { readonly path: string; readonly text: string }[];
  readonly moves?: readonly Move[];
}

/** A file or a whole folder. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

export function replace(span: Span, text: string): Edit {
  return { start: span.start, end: span.end, text };
}

export function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** Applies edits that do not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}
