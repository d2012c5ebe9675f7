import { MAX_NESTING } from '../../../limits';
import { Reader } from './reader';
import type { BlockNode, Name, Tree, UseNode, ValueNode } from './tree';
import { parseEntries, parseUse, parseValue } from './values';

/** Never throws, and takes linear time. */
export function parse(text: string): Tree {
  const tree = parseFile(new Reader(text, false));
  if (tree.faults.length === 0) return tree;
  // Lines mean nothing to the grammar, but in a broken file they tell where a quote or bracket should have closed.
  const byLines = parseFile(new Reader(text, true));
  return byLines.faults.length > 0 && byLines.faults.length <= tree.faults.length ? byLines : tree;
}

function parseFile(reader: Reader): Tree {
  const statements: (UseNode | BlockNode)[] = [];
  const { isWary } = reader;
  let inherits = false;
  while (!reader.at('end')) {
    const { mistakes } = reader;
    reader.recovered();
    const statement = parseStatement(reader);
    if (statement?.kind === 'meta' && statements.length > 0) {
      reader.report(statement.target[0], '@meta must come first in the file, and only once.');
    }
    if (statement?.kind === 'inherit') {
      if (inherits) reader.report(statement, 'A file can have only one @inherit. Bring in others with @use.');
      inherits = true;
    }
    if (statement) statements.push(statement);
    // An indented `@use` probably belongs to a block that a stray brace has closed too early.
    if (reader.mistakes > mistakes)
      while (!reader.at('end') && !(reader.at('@') && reader.indent === 0)) reader.advance();
  }
  return { statements, faults: reader.faults, isWary };
}

function parseStatement(reader: Reader): UseNode | BlockNode | undefined {
  const { start } = reader;
  if (!reader.accept('@')) {
    reader.unexpected('a block or directive that starts with "@"');
    return undefined;
  }
  if (reader.atWord('use')) return parseUse(reader, 'use', start);
  if (reader.atWord('inherit')) return parseUse(reader, 'inherit', start);

  const kind = kindOfBlock(reader);
  const target = parseTarget(reader, kind);
  if (!target) return undefined;
  const opening = reader.start;
  if (!reader.expect('{')) {
    while (reader.indent < 0 && !reader.at('end') && !reader.accept('{')) reader.advance();
  }
  const body =
    kind === 'override' && !atBody(reader)
      ? parseReplacement(reader)
      : parseEntries(reader, kind === 'meta' ? 'object' : 'body', opening);
  return body && { kind, target, body, start, end: Math.max(body.end, reader.previousEnd) };
}

function kindOfBlock(reader: Reader): BlockNode['kind'] {
  if (reader.atWord('meta')) return 'meta';
  if (reader.atWord('extend')) return 'extend';
  return reader.atWord('override') && reader.peek() !== '{' ? 'override' : 'block';
}

function parseTarget(reader: Reader, kind: BlockNode['kind']): BlockNode['target'] | undefined {
  if (kind === 'meta') return [reader.name()];
  if (kind !== 'block') reader.advance();
  const first = reader.identifier('a block name');
  if (!first) return undefined;
  const target: [Name, ...Name[]] = [first];
  while (kind !== 'block' && reader.accept('.')) {
    const name = reader.identifier('part of a target');
    if (name && target.length < MAX_NESTING) target.push(name);
    else if (name) reader.report(name, `A target nests at most ${MAX_NESTING} levels deep.`);
  }
  return target;
}

function atBody(reader: Reader): boolean {
  return reader.at('-') || reader.at('@') || reader.at('text') || reader.atKey();
}

function parseReplacement(reader: Reader): ValueNode | undefined {
  const value = parseValue(reader);
  reader.expect('}');
  return value;
}
