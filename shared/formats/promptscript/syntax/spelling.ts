// Writing the language: keys, texts and small edits.
import { type Edit, replace } from '../../../text/change';
import { lineAt, type Span } from '../../../text/span';
import { isToken } from './lexer';
import { RESERVED_WORDS } from './reader';
import { encodeString } from './strings';

export const INDENT = '  ';

const SEPARATOR = /[ \t]*,?[ \t]*/y;

export const isIdentifier = (name: string) => isToken(name, 'word') && !RESERVED_WORDS.has(name);

export const spellKey = (name: string) => (isIdentifier(name) ? name : encodeString(name));

/** Triple quotes have no escapes, so a text that holds them has to be a string. */
export function spellText(value: string, indent: string, eol: string): string {
  const lines = value.split(/\r?\n/);
  if (value.includes('"""')) return encodeString(lines.join('\n'));
  return ['"""', ...lines.map((line) => line && indent + INDENT + line), `${indent}"""`].join(eol);
}

/** The indentation of the line that holds `offset`. */
export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineAt(text, offset).start, offset))?.[0] ?? '';
}

/** Takes an entry's line along, unless something else stands on it. */
export function removeEntry(text: string, entry: Span): Edit {
  SEPARATOR.lastIndex = entry.end;
  const end = entry.end + (SEPARATOR.exec(text)?.[0].length ?? 0);
  const { start } = lineAt(text, entry.start);
  const isAlone = end === lineAt(text, end).end && text.slice(start, entry.start).trim() === '';
  return replace(
    isAlone ? { start, end: text.indexOf('\n', end) + 1 || text.length } : { start: entry.start, end },
    '',
  );
}
