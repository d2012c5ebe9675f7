/** A stretch of one file's text, in UTF-16 offsets; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const FILE_START: Span = { start: 0, end: 0 };

/** A cursor at either edge still counts as inside. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

/** The span without the whitespace that `trim()` would remove. */
export function trimSpan(text: string, start: number, end: number): Span {
  const kept = text.slice(start, end).trimStart();
  const first = end - kept.length;
  return { start: first, end: first + kept.trimEnd().length };
}

/** The line that holds `offset`, without its line end. */
export function lineAt(text: string, offset: number): Span {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  const feed = text.indexOf('\n', offset);
  const end = feed < 0 ? text.length : feed;
  return { start, end: end > start && text[end - 1] === '\r' ? end - 1 : end };
}

/** The line end that edits to this text should use. */
export function lineEndOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** V8 keeps a whole file alive for any slice of it, so whatever a summary holds must be copied out first. */
export function detach(slice: string): string {
  return ` ${slice}`.slice(1);
}

/** Meeting at an edge is enough. */
export function overlaps(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}
