// Says where a cursor is in frontmatter. It goes by lines and indentation, since the YAML is usually half typed.
import { lineAt, type Span } from '../text/span';
import { findFences, type FenceRule } from './fences';

export interface HeaderCursor {
  /** The keys that enclose the cursor, outermost first. */
  readonly keys: readonly string[];
  /** All that follows the colon of the innermost of them. */
  readonly value: Span;
  /** The word under the cursor, where a key could stand. */
  readonly key?: Span & { readonly hasColon: boolean };
}

interface OpenKey {
  readonly name: string;
  readonly indent: number;
  readonly valueStart: number;
  /** A value that starts on the key's line takes the deeper lines as text, whatever they look like. */
  readonly hasInlineValue: boolean;
}

const PREFIX = /^[ \t]*(?:-(?:[ \t]+|$))?/;
const KEY = /^(["']?)([\w.-]+)\1[ \t]*:(?=\s|$)/;

export function headerCursorAt(text: string, offset: number, rule: FenceRule): HeaderCursor | undefined {
  const fences = findFences(text, rule);
  if (!fences || offset <= fences.opener.end || offset > fences.yaml.end) return undefined;
  const cursorLine = lineAt(text, offset);
  const open: OpenKey[] = [];
  for (let start = text.indexOf('\n', fences.opener.end) + 1; start > 0 && start <= cursorLine.start;) {
    const line = lineAt(text, start);
    const content = text.slice(line.start, line.end);
    const isCursorLine = line.start === cursorLine.start;
    start = text.indexOf('\n', line.end) + 1;
    if (!isCursorLine && /^\s*(#|$)/.test(content)) continue;

    const prefix = PREFIX.exec(content)?.[0] ?? '';
    const key = KEY.exec(content.slice(prefix.length));
    const indent = prefix.includes('-') ? prefix.indexOf('-') + 1 : prefix.length;
    const top = open.at(-1);
    const isInOpenList = top && isCursorLine && !key && /^\s*\[[^\]]*$/.test(text.slice(top.valueStart, line.start));
    if (isInOpenList || (top?.hasInlineValue && indent > top.indent)) continue;
    if (key || isCursorLine) while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();

    const wordStart = line.start + prefix.length;
    const valueStart = wordStart + (key?.[0].length ?? 0);
    if (isCursorLine && (!key || offset < valueStart)) {
      const start = wordStart + (key?.[1]?.length ?? 0);
      const end = start + (/^[\w.-]*/.exec(text.slice(start, line.end))?.[0].length ?? 0);
      const word = start <= offset && offset <= end ? { start, end, hasColon: key !== null } : undefined;
      return { ...enclosing(text, open, cursorLine, fences.yaml), key: word };
    }
    if (!key) continue;
    const hasInlineValue = /^\s*[^\s#]/.test(text.slice(valueStart, line.end));
    open.push({ name: key[2] ?? '', indent: prefix.length, valueStart, hasInlineValue });
  }
  return enclosing(text, open, cursorLine, fences.yaml);
}

function enclosing(text: string, open: readonly OpenKey[], cursorLine: Span, yaml: Span): HeaderCursor {
  const owner = open.at(-1);
  if (!owner) return { keys: [], value: yaml };
  const nextKey = new RegExp(`\\n[ \\t]{0,${owner.indent}}["']?[\\w.][\\w.-]*["']?[ \\t]*:(?=\\s|$)`, 'g');
  nextKey.lastIndex = cursorLine.end;
  const end = Math.min(nextKey.exec(text)?.index ?? yaml.end, yaml.end);
  return { keys: open.map(({ name }) => name), value: { start: owner.valueStart, end } };
}
