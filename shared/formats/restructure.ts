// Moving text between a Markdown body and the files that it includes.
import { insert, replace, type Edit } from '../text/change';
import { lineAt, lineEndOf, trimSpan, type Span } from '../text/span';

/** Takes a selection out of `body`, with the blank lines that it leaves behind. Included text comes first, hence the caveat. */
export function cutSelection(
  text: string,
  body: Span,
  selection: Span,
): { edit: Edit; body: string; caveat?: string } | undefined {
  const cut = trimSpan(text, selection.start, selection.end);
  if (cut.start === cut.end || cut.start < body.start || cut.end > body.end) return undefined;
  const before = trimSpan(text, body.start, cut.start);
  const after = trimSpan(text, cut.end, body.end);
  const isFirst = before.start === before.end;
  const isLast = after.start === after.end;
  const [gapBefore, gapAfter] = [text.slice(before.end, cut.start), text.slice(cut.end, after.start)];
  const [breaksBefore, breaksAfter] = [gapBefore.split('\n').length - 1, gapAfter.split('\n').length - 1];
  const lineStart = lineAt(text, cut.start).start;
  const indent = /^[ \t]*$/.exec(text.slice(lineStart, cut.start))?.[0];

  // The wider of the two gaps stays, so that the paragraphs on either side are not joined.
  const isWiderAfter = (breaksAfter - breaksBefore || gapAfter.length - gapBefore.length) > 0;
  let removed = { start: cut.start, end: after.start };
  if (!isFirst && (isLast || isWiderAfter)) removed = { start: before.end, end: cut.end };
  // The line that moves up keeps its own indentation.
  else if (indent !== undefined && breaksAfter > 0 && !isLast)
    removed = { start: lineStart, end: lineAt(text, after.start).start };
  const caveat = isFirst ? undefined : 'moves it ahead of the text above';
  return { edit: replace(removed, ''), body: outdented(text.slice(cut.start, cut.end), indent), caveat };
}

/** A body loses the indentation of its first line, so the others have to lose as much to stay its siblings. */
function outdented(lines: string, indent = ''): string {
  return lines.replaceAll(`\n${indent}`, '\n');
}

/** Puts text at the start of a body, which may be empty. */
export function prependToBody(text: string, body: Span, added: string): Edit[] {
  if (added === '') return [];
  const eol = lineEndOf(text);
  const lines = added.replace(/\r?\n/g, eol);
  if (body.end > body.start) return [insert(body.start, lines + eol + eol)];
  return [insert(text.slice(0, body.start).trimEnd().length, eol + eol + lines)];
}

export function caveats(...all: (string | false | undefined)[]): string | undefined {
  return all.filter(Boolean).join('; ') || undefined;
}

export const INLINE_CAVEAT = 'moves it behind the includes that follow';

/** A new file, with the line ends of its body. */
export function markdownFile(header: readonly string[], body: string): string {
  const eol = lineEndOf(body);
  return ['---', ...header, '---', '', body, ''].join(eol);
}

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Why a name will not do as a file name on every system. */
export function objectToFileName(name: string): string | undefined {
  if (!/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]*$/u.test(name) || /[. ]$/.test(name)) {
    return 'Use letters, digits, hyphens, underscores and inner dots or spaces, starting with a letter or digit.';
  }
  if (Buffer.byteLength(name) > 200) return 'It is too long for a file name.';
  return RESERVED_ON_WINDOWS.test(name) ? 'Windows reserves this name.' : undefined;
}
