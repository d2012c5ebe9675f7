// Edits to frontmatter that leave its quotes, comments and line ends as they are.
import { insert, replace, type Edit } from '../text/change';
import { lineAt, lineEndOf, type Span } from '../text/span';
import type { Frontmatter } from './frontmatter';
import { valueOfPlain } from './yaml';
import type { YamlField, YamlNode, YamlScalar } from './yaml-node';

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

export function replaceValue(head: string, field: YamlField, yaml: string): Edit {
  const start = afterColon(head, field);
  return replace({ start, end: Math.max(start, withQuotes(field.value).end) }, ` ${yaml}`);
}

export function afterColon(head: string, { key }: YamlField): number {
  return head.indexOf(':', withQuotes(key).end) + 1;
}

export function flowList(entries: readonly string[]): string {
  return `[${entries.map((entry) => spellScalar(entry)).join(', ')}]`;
}
