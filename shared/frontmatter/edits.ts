// Edits to frontmatter that leave its quotes, comments and line ends as they are.
import { insert, replace, type Edit } from '../text/change';
import { lineAt, lineEndOf, type Span } from '../text/span';
import type { Frontmatter } from './frontmatter';
import { valueOfPlain } from './yaml';
import { isNull, type YamlField, type YamlNode, type YamlScalar } from './yaml-node';

const SAFE_PLAIN = /^(?!---)[\p{L}\p{N}_./][^\p{C}:#,[\]{}"']*(?<!\s)$/u;

/** A string as it has to be written inside the given quotes. Without any, it gets them only if it needs them. */
export function spellScalar(text: string, quote: YamlScalar['quote'] = ''): string {
  if (quote === "'") return text.replaceAll("'", "''");
  if (quote === '"') return JSON.stringify(text).slice(1, -1);
  return SAFE_PLAIN.test(text) && typeof valueOfPlain(text) === 'string' ? text : JSON.stringify(text);
}

export function withQuotes(node: YamlNode): Span {
  const width = node.kind === 'scalar' ? node.quote.length : 0;
  return { start: node.start - width, end: node.end + width };
}

export function rewriteScalar(head: string, node: YamlScalar, text: string): Edit {
  if (!node.isBlock) return replace(node, spellScalar(text, node.quote));
  // A block scalar's span takes in its indentation and its last line end.
  const written = head.slice(node.start, node.end);
  return replace(
    node,
    written.replace(/\S(?:[^]*\S)?/, () => text),
  );
}

/** Gives a top-level field a value, written as YAML, adding the field or the whole frontmatter if need be. */
export function setField(text: string, { state, fields, head }: Frontmatter, key: string, yaml: string): Edit {
  const eol = lineEndOf(text);
  if (state === 'absent')
    return insert(Number(text.startsWith('\uFEFF')), `---${eol}${key}: ${yaml}${eol}---${eol}${eol}`);
  const field = fields.fields.get(key);
  if (field) return replaceValue(head, field, yaml);
  if (fields.isFlow) return insert(fields.start + 1, `${key}: ${yaml}, `);
  const indent = fields.fields.size > 0 ? /^ */.exec(head.slice(lineAt(head, fields.start).start))?.[0] : '';
  return insert(head.lastIndexOf('\n') + 1, `${indent ?? ''}${key}: ${yaml}${eol}`);
}

function replaceValue(head: string, { key, value }: YamlField, yaml: string): Edit {
  const afterColon = head.indexOf(':', withQuotes(key).end) + 1;
  return replace({ start: afterColon, end: Math.max(afterColon, withQuotes(value).end) }, ` ${yaml}`);
}

export function flowList(entries: readonly string[]): string {
  return `[${entries.map((entry) => spellScalar(entry)).join(', ')}]`;
}

/** Adds entries at the end of a list, or of a string of entries. Without `field`, starts a top-level `includes`. */
export function appendEntries(
  text: string,
  frontmatter: Frontmatter,
  field: YamlField | undefined,
  entries: readonly string[],
): Edit {
  const value = field?.value;
  if (value?.kind === 'scalar' && !isNull(value)) {
    return insert(value.start + text.slice(value.start, value.end).trimEnd().length, ` ${entries.join(' ')}`);
  }
  const last = value?.kind === 'list' ? value.items.at(-1) : undefined;
  if (value?.kind !== 'list' || !last) {
    return field
      ? replaceValue(text, field, flowList(entries))
      : setField(text, frontmatter, 'includes', flowList(entries));
  }
  const separator = separatorAfter(text, value, last);
  const end = value.isFlow ? withQuotes(last).end : lineAt(text, last.end).end;
  return insert(end, entries.map((entry) => separator + spellScalar(entry)).join(''));
}

/** Puts any number of entries in the place of one. */
export function replaceEntry(text: string, field: YamlField, entry: Span, entries: readonly string[]): Edit {
  const { value } = field;
  const item = value.kind === 'list' ? value.items.find(({ start }) => start === entry.start) : undefined;
  if (value.kind !== 'list' || !item)
    return entries.length > 0 ? replace(entry, entries.join(' ')) : cut(text, entry, /[ ,]+/y);
  const [first, ...rest] = entries;
  if (first !== undefined) {
    if (item.kind === 'scalar' && rest.length === 0) return rewriteScalar(text, item, first);
    return replace(
      withQuotes(item),
      entries.map((entry) => spellScalar(entry)).join(separatorAfter(text, value, item)),
    );
  }
  // An `includes` with nothing after it is not the same as an empty list in every format.
  if (value.items.length === 1) return replaceValue(text, field, '[]');
  const span = withQuotes(item);
  const line = { start: lineAt(text, span.start).start, end: lineAt(text, span.end).end };
  const isAlone =
    /^\s*(-\s*)?$/.test(text.slice(line.start, span.start)) &&
    /^\s*(,\s*)?(#.*)?$/.test(text.slice(span.end, line.end));
  return isAlone
    ? replace({ start: line.start, end: text.indexOf('\n', line.end) + 1 }, '')
    : cut(text, span, /[ \t]*,[ \t]*/y);
}

/** Removes a span with the separator after it, or else the one before it. */
function cut(text: string, { start, end }: Span, separator: RegExp): Edit {
  separator.lastIndex = end;
  if (separator.test(text) && text[separator.lastIndex] !== '#')
    return replace({ start, end: separator.lastIndex }, '');
  const before = text.slice(lineAt(text, start).start, start);
  const kept = before.replace(/(?<=[^\s:,])[ \t]*,?[ \t]*$/, '');
  return replace({ start: start - (before.length - kept.length), end }, '');
}

function separatorAfter(text: string, list: { isFlow: boolean }, item: YamlNode): string {
  if (list.isFlow) return ', ';
  const prefix = /^\s*- */.exec(text.slice(lineAt(text, item.start).start, item.start))?.[0];
  return lineEndOf(text) + (prefix ?? '  - ');
}
