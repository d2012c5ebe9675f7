import { lineAt, type Span } from '../text/span';
import { spellScalar } from './edits';
import type { YamlScalar } from './yaml-node';

/** A place in `includes` where an entry can be written. */
export interface EntryCursor {
  /** What is there of the entry, without quotes. */
  readonly span: Span;
  /** The part before the cursor. */
  readonly typed: string;
  readonly others: ReadonlySet<string>;
  /** What to put in `span` for an entry: with the quotes, dash or brackets that are missing. */
  dress(written: string): string;
}

const QUOTED = String.raw`(["'])((?:(?!\1)[^\r\n])*)\1`;
const FLOW_TOKEN = new RegExp(String.raw`#[^\r\n]*|[[\],]|${QUOTED}|[^\s[\],](?:[^\s[\],]|[ \t]+(?=[^\s[\],#]))*`, 'g');
const BLOCK_TOKEN = new RegExp(String.raw`#[^\r\n]*|-(?=\s|$)|${QUOTED}|\S(?:\S|[ \t]+(?=[^\s#]))*`, 'g');

/** The cursor in a flow list, a block list, or a value that has yet to become one. */
export function listCursorAt(text: string, value: Span, offset: number): EntryCursor | undefined {
  const written = text.slice(value.start, value.end);
  const isFlow = written.replace(/#.*/g, '').trimStart().startsWith('[');
  const line = lineAt(text, offset);
  const others = new Set<string>();
  let current: (Span & { quote: YamlScalar['quote']; isClosed: boolean }) | undefined;
  let before = { token: ':', end: value.start };

  for (const { 0: token, 2: inner, index } of written.matchAll(isFlow ? FLOW_TOKEN : BLOCK_TOKEN)) {
    const start = value.start + index;
    const end = start + token.length;
    const isEntry = !token.startsWith('#') && !(isFlow ? /^[[\],]$/ : /^-$/).test(token);
    const quote = token.startsWith('"') ? '"' : token.startsWith("'") ? "'" : '';
    const entry = { start: start + quote.length, end: inner === undefined ? end : end - 1 };
    if (token.startsWith('#') && start < offset && offset <= end) return undefined;
    if (isEntry && entry.start <= offset && offset <= entry.end)
      current = { ...entry, quote, isClosed: inner !== undefined };
    else if (isEntry) others.add(text.slice(entry.start, entry.end));
    if (end <= offset && !current && !token.startsWith('#')) before = { token: isEntry ? 'entry' : token, end };
    if (isFlow && token === ']') break;
  }

  const { quote = '', isClosed = true, start = offset, end = offset } = current ?? {};
  const isAdjacent = before.end === start && before.token !== '[';
  const isOnSameLine = before.end >= line.start;
  let [opener, closer]: [string, string] = [isAdjacent ? ' ' : '', isClosed ? '' : quote];
  if (isFlow ? !['[', ','].includes(before.token) : before.token === 'entry' && isOnSameLine) return undefined;
  if (!isFlow && !(before.token === '-' && isOnSameLine)) {
    if (quote || (isOnSameLine && others.size > 0)) return undefined;
    [opener, closer] = isOnSameLine ? [`${opener}[`, ']'] : ['- ', ''];
  }
  const dress = (written: string) => opener + spellScalar(written, quote) + closer;
  return { span: { start, end }, typed: text.slice(start, offset), others, dress };
}

/** The cursor in one string of entries, separated by spaces or commas. */
export function stringCursorAt(text: string, value: Span, offset: number): EntryCursor | undefined {
  const before = text.slice(value.start, offset);
  if (/\s#.*$|^\s*(["'])[^]*\1/.test(before)) return undefined;
  const others = new Set<string>();
  let span = { start: offset, end: offset };
  for (const { 0: word, index } of text
    .slice(value.start, value.end)
    .replace(/\s#.*/g, '')
    .matchAll(/[^\s,"'>|{}]+/g)) {
    const start = value.start + index;
    if (start <= offset && offset <= start + word.length) span = { start, end: start + word.length };
    else others.add(word);
  }
  const dress = (written: string) => (span.start === value.start ? ` ${written}` : written);
  return { span, typed: text.slice(span.start, offset), others, dress };
}
