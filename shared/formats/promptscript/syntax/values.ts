// The grammar of everything below a statement: values, fields, bodies and `@use`.
import { quote } from '../../../diagnostics/fault';
import { MAX_NESTING } from '../../../limits';
import { type Reader, RESERVED_WORDS } from './reader';
import type { ArgumentList, Entry, FieldNode, ListNode, Name, ObjectNode, TypeNode, UseNode, ValueNode } from './tree';

/** A `body` may hold texts, dash items and `@header` besides fields and `@use`. */
type Container = 'body' | 'object';

const NO_OPTIONS: readonly string[] = [];

const isPrimitive = (word: string) => word === 'string' || word === 'number' || word === 'boolean';

export function parseValue(reader: Reader): ValueNode | undefined {
  switch (reader.token) {
    case 'string':
    case 'text':
      return reader.quoted();
    case 'number':
      return { kind: 'number', ...reader.name() };
    case 'env':
      return { kind: 'word', ...reader.name() };
    case 'word':
      return parseWord(reader);
    case '[':
      return nested(reader, parseList);
    case '{':
      return reader.text[reader.end] === '{' ? parsePlaceholder(reader) : nested(reader, parseObject);
    default:
      reader.expected('a value');
      return undefined;
  }
}

function nested(reader: Reader, parse: (reader: Reader) => ValueNode): ValueNode | undefined {
  if (reader.depth >= MAX_NESTING) {
    reader.report(reader, `Brackets nest more than ${MAX_NESTING} levels deep here.`);
    reader.skip();
    return undefined;
  }
  reader.depth++;
  const value = parse(reader);
  reader.depth--;
  return value;
}

function parseWord(reader: Reader): ValueNode {
  const word = reader.name();
  const { text, start, end } = word;
  if (text === 'true' || text === 'false' || text === 'null') return { kind: text, text, start, end };
  if (isPrimitive(text)) return { kind: 'type', name: text, options: NO_OPTIONS, start, end };
  if (text === 'enum' || text === 'range') return parseConstraint(reader, text, start);
  if (RESERVED_WORDS.has(text)) reader.report(word, `${quote(text)} is a reserved word. Put it in quotes.`);
  return { kind: 'word', text, start, end };
}

function parseConstraint(reader: Reader, name: 'enum' | 'range', start: number): TypeNode {
  const options: string[] = [];
  if (reader.expect('(')) {
    if (name === 'range') {
      for (const token of ['number', '..', 'number'] as const) reader.expect(token, 'a range such as 1..10');
    } else {
      do {
        if (reader.at('string')) options.push(reader.quotedName().text);
        else reader.expected('a quoted option');
      } while (reader.accept(','));
    }
    reader.expect(')');
  }
  return { kind: 'type', name, options, start, end: reader.previousEnd };
}

function parsePlaceholder(reader: Reader): ValueNode | undefined {
  const { start } = reader;
  reader.advance();
  reader.advance();
  const name = reader.identifier('a parameter name');
  if (reader.expect('}', '"}}"')) reader.expect('}', '"}}"');
  return name && { kind: 'placeholder', text: name.text, start, end: reader.previousEnd };
}

function parseList(reader: Reader): ListNode {
  const { start } = reader;
  const items: ValueNode[] = [];
  reader.advance();
  while (!reader.accept(']')) {
    if (reader.at('end') || reader.at('}') || reader.at(')') || reader.at('@') || reader.atKey()) {
      reader.unclosed(start, ']');
      break;
    }
    const before = reader.start;
    const item = parseValue(reader);
    if (item) items.push(item);
    else if (reader.start === before) reader.skip();
    if (!reader.at(',') && !reader.at(']')) reader.expected('"," or "]"');
    while (reader.at(',')) reader.advance();
  }
  return { kind: 'list', items, start, end: reader.previousEnd };
}

function parseObject(reader: Reader): ObjectNode {
  const { start } = reader;
  reader.accept('{');
  const object = parseEntries(reader, 'object', start);
  const [first] = object.entries;
  if (!first || !declaresParameter(reader, first)) return object;
  const stray = object.entries.find((entry) => !declaresParameter(reader, entry));
  if (stray) {
    const message = 'These braces declare parameters, so each entry needs a plain name and one of the types';
    reader.report(stray.kind === 'field' ? stray.key : stray, `${message} string, number, boolean and enum(…).`);
  }
  return { ...object, kind: 'parameters' };
}

function declaresParameter(reader: Reader, entry: Entry): boolean {
  if (entry.kind !== 'field' || entry.value?.kind !== 'type' || entry.value.name === 'range') return false;
  return reader.text.startsWith(entry.key.text, entry.start) && !isPrimitive(entry.key.text);
}

/** Reads from after an opening brace, which stands at `start`, to after its closing one. */
export function parseEntries(reader: Reader, container: Container, start: number): ObjectNode {
  const entries: Entry[] = [];
  while (!reader.accept('}')) {
    if (reader.atStatement()) {
      reader.unclosed(start, '}');
      return { kind: 'object', entries, start, end: reader.start };
    }
    const { mistakes } = reader;
    if (reader.indent >= 0 && reader.at('word') && atEntry(reader)) reader.recovered();
    const entry = parseEntry(reader, container);
    if (entry) entries.push(entry);
    if (reader.mistakes === mistakes) reader.recovered();
    else while (!atEntry(reader)) reader.skip();
    reader.accept(',');
  }
  return { kind: 'object', entries, start, end: reader.previousEnd };
}

function atEntry(reader: Reader): boolean {
  if (reader.at('end') || reader.at('}') || reader.atKey()) return true;
  if (reader.indent < 0) return false;
  return reader.at('@') || reader.at('-') || reader.at('text') || (reader.at('word') && reader.peek() === '"');
}

function parseEntry(reader: Reader, container: Container): Entry | undefined {
  const { start } = reader;
  if (reader.at('word') || reader.at('string')) return parseField(reader);
  if (container === 'body' && reader.at('text')) return reader.quoted();
  if (container === 'body' && reader.accept('-')) {
    if (reader.at('string')) return reader.quoted();
    reader.expected('a quoted item');
  } else if (reader.accept('@')) {
    if (reader.atWord('use')) return parseUse(reader, 'use', start);
    if (container === 'body' && reader.atWord('header')) parseHeader(reader);
    else reader.report({ start, end: reader.indent < 0 ? reader.end : start + 1 }, 'Expected "@use", a key or "}".');
  } else {
    reader.unexpected('a key or "}"');
    reader.skip();
  }
  return undefined;
}

/** A header only titles the output of `prs compile`, so the tree does not keep it. */
function parseHeader(reader: Reader): void {
  reader.advance();
  if (reader.at('word')) reader.identifier('a section name');
  if (reader.at('string')) reader.quoted();
  else reader.expected('a quoted title');
}

function parseField(reader: Reader): FieldNode {
  const { lineIndent } = reader;
  const key = reader.at('string') ? reader.quotedName() : parseBareKey(reader);
  const modifier = reader.token === '?' || reader.token === '!' ? reader.token : undefined;
  if (modifier) reader.advance();
  const hasColon = reader.accept(':');
  if (!hasColon) reader.report(key, `Expected ":" after the key ${quote(key.text)}.`);

  let value: ValueNode | undefined;
  if (reader.indent >= 0 && reader.atKey()) {
    const lacksBrace = hasColon && reader.indent > lineIndent;
    reader.expected(lacksBrace ? '"{"' : 'a value');
    if (lacksBrace) value = nested(reader, parseObject);
  } else if (hasColon || (reader.indent < 0 && !reader.atKey())) {
    value = parseValue(reader);
  }
  const fallback = reader.accept('=') ? parseValue(reader) : undefined;
  return { kind: 'field', key, modifier, value, default: fallback, start: key.start, end: reader.previousEnd };
}

function parseBareKey(reader: Reader): Name {
  const key = reader.name();
  if (RESERVED_WORDS.has(key.text) && !isPrimitive(key.text)) {
    reader.report(key, `${quote(key.text)} is a reserved word. Put it in quotes to use it as a key.`);
  }
  return key;
}

/** Reads from the keyword on; the `@` stands at `start`. */
export function parseUse(reader: Reader, kind: UseNode['kind'], start: number): UseNode {
  const { mistakes } = reader;
  reader.advance();
  const path = reader.at('path') ? reader.name() : undefined;
  if (!path) reader.expected('a path without quotes, such as ./name or @scope/name');
  const list = path && reader.at('(') ? parseArguments(reader) : undefined;
  let alias: Name | undefined;
  if (kind === 'use' && reader.atWord('as')) {
    reader.advance();
    if (reader.atKey()) reader.expected('an alias');
    else alias = reader.identifier('an alias');
  }
  if (kind === 'use' && reader.atWord('into')) {
    reader.advance();
    reader.expect('string', 'a quoted folder');
  }
  return { kind, path, arguments: list, alias, isDamaged: reader.mistakes > mistakes, start, end: reader.previousEnd };
}

function parseArguments(reader: Reader): ArgumentList {
  const { start, lineIndent } = reader;
  const fields: FieldNode[] = [];
  // Without its closing parenthesis, a list must not swallow the fields that follow the directive.
  const atArgument = () => reader.at('word') && (reader.indent < 0 || reader.indent > lineIndent || !reader.isWary);
  reader.advance();
  while (atArgument()) {
    const field = parseField(reader);
    fields.push(field);
    if (field.modifier ?? field.default) reader.report(field, 'An argument is written as name: value.');
    if (reader.at(')')) break;
    if (reader.expect(',', '"," or ")"') && !atArgument()) reader.expected('another argument');
  }
  if (!reader.at(')')) reader.expected('an argument or ")"');
  while (reader.indent < 0 && !reader.at(')') && !reader.at('}') && !reader.at('end')) reader.skip();
  const isClosed = reader.accept(')');
  return { fields, isClosed, start, end: reader.previousEnd };
}
