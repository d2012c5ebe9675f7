// Edits to the entries of `includes`: a flow list, a block list, or one string. All else stays as it is written.
import { insert, replace, type Edit } from '../text/change';
import { lineAt, lineEndOf, trimSpan, type Span } from '../text/span';
import { afterColon, flowList, replaceValue, rewriteScalar, setField, spellScalar, withQuotes } from './edits';
import type { Frontmatter } from './frontmatter';
import { isNull, type YamlField, type YamlList, type YamlNode, type YamlScalar } from './yaml-node';

const DASH = /^[ \t]*-(?:[ \t]+|$)/;
/** Anchors and tags, which stand before a value and outside its span. */
const PROPERTIES = String.raw`(?:[&!][^\s,[\]]*[ \t]+)*`;

/** Whether an entry can stand in one string with others, where nothing quotes it. */
export function isWord(entry: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(entry);
}

/** Adds entries at the end. Without `field`, starts a top-level `includes`. */
export function appendEntries(
  text: string,
  frontmatter: Frontmatter,
  field: YamlField | undefined,
  entries: readonly string[],
): Edit {
  const value = field?.value;
  if (!field || !value || (value.kind === 'scalar' && value.isBlock && value.text.trim() === ''))
    return setField(text, frontmatter, 'includes', flowList(entries));
  if (value.kind === 'map' || isNull(value)) return replaceValue(text, field, flowList(entries));
  if (value.kind === 'scalar') {
    const gap = value.text.trim() === '' ? '' : ' ';
    return insert(trimSpan(text, value.start, value.end).end, gap + entries.join(' '));
  }
  const last = value.items.at(-1);
  if (!last) return insert(value.start + 1, flowList(entries).slice(1, -1));
  const end = value.isFlow ? withQuotes(last).end : linesOf(text, last).end;
  return insert(end, entries.map((entry) => separatorAfter(text, value, last) + spellScalar(entry)).join(''));
}

/** Puts any number of entries in the place of one. */
export function replaceEntry(text: string, field: YamlField, entry: Span, entries: readonly string[]): Edit {
  const { value } = field;
  if (value.kind === 'scalar') return replaceWord(text, value, entry, entries.join(' '));
  const item = value.kind === 'list' ? value.items.find(({ start }) => start === entry.start) : undefined;
  if (value.kind !== 'list' || !item) return replace(entry, entries.join(', '));
  const [first, ...rest] = entries;
  if (first === undefined) return value.isFlow ? cutFlowItem(text, item) : cutBlockItem(text, field, value, item);
  if (item.kind === 'scalar' && rest.length === 0) return rewriteScalar(text, item, first);
  const separator = separatorAfter(text, value, item);
  const written = entries.map((entry) => spellScalar(entry)).join(separator);
  if (item.kind !== 'scalar' || !item.isBlock) return replace(withQuotes(item), written);
  return replace(linesOf(text, item), separator.replace(/^\r?\n/, '') + written);
}

function replaceWord(text: string, string: YamlScalar, word: Span, words: string): Edit {
  const before = text.slice(string.start, word.start);
  const gapBefore = /(?<![\s,])[\s,]*$/.exec(before)?.[0] ?? '';
  const after = text.slice(word.end, string.end);
  const gapAfter = /^[\s,]*/.exec(after)?.[0] ?? '';
  const isLast = gapAfter === after;
  // Alone and unquoted, nothing or a word such as `null` would be no string.
  if (isLast && gapBefore === before) return rewriteScalar(text, string, words);
  if (words !== '') return replace(word, words);
  const { start, end } = word;
  return replace(isLast ? { start: start - gapBefore.length, end } : { start, end: end + gapAfter.length }, '');
}

/** Takes one comma along, and the line if the item has it to itself. */
function cutFlowItem(text: string, item: YamlNode): Edit {
  const { start: valueStart, end } = withQuotes(item);
  const line = { start: lineAt(text, valueStart).start, end: lineAt(text, end).end };
  const before = text.slice(line.start, valueStart).replace(new RegExp(String.raw`(?<![^\s,[])${PROPERTIES}$`), '');
  const start = line.start + before.length;
  const commaBefore = /,[ \t]*$/.exec(before)?.[0] ?? '';
  const [commaAfter = '', gap = ''] = /^((?:\s|#[^\n]*\n)*),[ \t]*/.exec(text.slice(end)) ?? [];
  const isCommaBelow = gap.includes('\n');

  if (before.trim() === '' && !isCommaBelow && /^\s*,?\s*(#.*)?$/.test(text.slice(end, line.end)))
    return cutLines(text, line);
  if (commaBefore && (isCommaBelow || !commaAfter)) return replace({ start: start - commaBefore.length, end }, '');
  const spaceBeforeComment = text[end + commaAfter.length] === '#' && before.endsWith('[') ? ' ' : '';
  return replace({ start, end: end + commaAfter.length }, isCommaBelow ? gap : spaceBeforeComment);
}

function cutBlockItem(text: string, field: YamlField, list: YamlList, item: YamlNode): Edit {
  const lines = linesOf(text, item);
  if (list.items.length > 1) return cutLines(text, lines);
  // An `includes` with nothing after it is not the same as an empty list in every format.
  const colon = afterColon(text, field);
  const start = colon + (/^(?:[ \t]+[&!]\S*)*/.exec(text.slice(colon))?.[0].length ?? 0);
  const isAlias = lines.start < colon;
  if (isAlias) return replace({ start, end: lineAt(text, start).end }, ' []');
  return replace({ start, end: lines.end }, ` []${text.slice(start, lines.start).trimEnd()}`);
}

/** The lines of a block list's item, from its dash on. */
function linesOf(text: string, item: YamlNode): Span {
  let line = lineAt(text, item.start);
  while (line.start > 0 && !DASH.test(text.slice(line.start, line.end))) line = lineAt(text, line.start - 1);
  return { start: line.start, end: lineAt(text, trimSpan(text, line.start, item.end).end).end };
}

function cutLines(text: string, { start, end }: Span): Edit {
  return replace({ start, end: text.indexOf('\n', end) + 1 }, '');
}

function separatorAfter(text: string, list: YamlList, item: YamlNode): string {
  if (list.isFlow) return ', ';
  const { start, end } = lineAt(text, linesOf(text, item).start);
  return lineEndOf(text) + (DASH.exec(text.slice(start, end))?.[0] ?? '-').replace(/-$/, '- ');
}
