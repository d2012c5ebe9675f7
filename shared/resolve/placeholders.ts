import { MAX_RESOLVE_STEPS } from '../limits';
import { detach, type Span } from '../text/span';
import type { Origin, Segment } from './segment';
import { OutputTooLarge } from './too-large';

export interface Placeholder extends Span {
  readonly name: string;
}

/** The placeholders in a stretch of text. `pattern` is global, and its first group is the name. */
export function placeholdersIn(text: string, span: Span, pattern: RegExp): Placeholder[] {
  const opener = text.indexOf('{{', span.start);
  if (opener < 0 || opener >= span.end) return [];
  const found: Placeholder[] = [];
  for (const { 0: whole, 1: name, index } of text.slice(span.start, span.end).matchAll(pattern)) {
    const start = span.start + index;
    if (name !== undefined) found.push({ name: detach(name), start, end: start + whole.length });
  }
  return found;
}

/** Replaces each match that has a value, once and literally. `valueOf` gets the pattern's first group. */
export function fill(
  segments: readonly Segment[],
  pattern: RegExp,
  valueOf: (name: string | undefined) => string | undefined,
): Segment[] {
  const filled: Segment[] = [];
  for (const segment of segments) {
    const originOf = originCutter(segment);
    let copied = 0;
    const add = (end: number, value?: string) => {
      const origin = originOf(copied, end);
      if (value !== undefined) filled.push({ ...segment, kind: 'value', text: value, origin });
      else if (end > copied) filled.push({ ...segment, text: segment.text.slice(copied, end), origin });
      copied = end;
    };
    for (const { 0: whole, 1: name, index } of segment.text.matchAll(pattern)) {
      const value = valueOf(name);
      if (value === undefined) continue;
      if (filled.length > MAX_RESOLVE_STEPS) throw new OutputTooLarge();
      add(index);
      add(index + whole.length, value);
    }
    if (copied === 0) filled.push(segment);
    else add(segment.text.length);
  }
  return filled;
}

/** Gives the origins of consecutive stretches of a segment, whose text may have lost the file's carriage returns. */
function originCutter({ origin, kind, text }: Segment): (start: number, end: number) => Origin | undefined {
  if (!origin || kind !== 'source') return () => origin;
  let position = origin.start;
  return (start, end) => {
    const from = position;
    if (origin.end - origin.start === text.length) position += end - start;
    else {
      const file = origin.source.text();
      for (let at = start; at < end; at++) position += file.startsWith('\r\n', position) ? 2 : 1;
    }
    return { source: origin.source, start: from, end: position };
  };
}
