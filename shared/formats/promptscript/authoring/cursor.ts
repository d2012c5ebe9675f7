// What the cursor is in. The parser recovers from half-typed text, so its tree can tell.
import { lineAt, type Span, touches } from '../../../text/span';
import { aliasesOf, targetOf } from '../summarise';
import { canonicalBlock, type Script, type ScriptLink } from '../summary';
import { Lexer } from '../syntax/lexer';
import { parse } from '../syntax/parser';
import {
  type BlockNode,
  blocksOf,
  type FieldNode,
  fieldsOf,
  isObject,
  type Tree,
  type UseNode,
  usesIn,
  type ValueNode,
} from '../syntax/tree';

export interface Cursor {
  readonly source: Script;
  readonly text: string;
  readonly tree: Tree;
  readonly offset: number;
  /** The string or text that holds the cursor, with its quotes. */
  readonly quoted: Span | undefined;
  /** The block and the keys that lead to the innermost braces around the cursor. */
  readonly keys: readonly string[];
  /** The directive whose parentheses hold the cursor. */
  readonly call: UseNode | undefined;
  /** The arguments of that call, or else the fields within those braces. */
  readonly fields: readonly FieldNode[];
  /** The one of them that the cursor is on, or whose value is about to be typed. */
  readonly field: FieldNode | undefined;
}

/** Nothing for a Markdown skill or for settings, which are not written in the language. */
export function treeOf(source: Script): Tree | undefined {
  return source.summary.isScript ? parse(source.text()) : undefined;
}

/** Nothing within a comment. */
export function cursorAt(source: Script, offset: number): Cursor | undefined {
  const tree = treeOf(source);
  if (!tree) return undefined;
  const text = source.text();
  const lexer = new Lexer(text, tree.isWary);
  while (lexer.end < offset && lexer.token !== 'end') lexer.advance();
  const { token, start, end, previousEnd, isUnclosed } = lexer;
  const gap = text.slice(Math.max(previousEnd, lineAt(text, offset).start), Math.min(start, offset));
  if (gap.includes('#')) return undefined;
  const isQuoted = (token === 'string' || token === 'text') && start < offset && (offset < end || isUnclosed);

  const isWithin = (span: Span, isClosed: boolean) =>
    span.start < offset && (offset < span.end || (!isClosed && text.slice(span.end, offset).trim() === ''));
  const holdsCursor = (node: ValueNode | undefined) => isObject(node) && isWithin(node, text[node.end - 1] === '}');
  const block = blocksOf(tree).find(({ body }) => holdsCursor(body));
  const keys = block ? keysOf(block, tree) : [];
  let fields: readonly FieldNode[] = fieldsOf(block?.body);
  for (let inner; (inner = fields.find(({ value }) => holdsCursor(value))); fields = fieldsOf(inner.value)) {
    keys.push(inner.key.text);
  }
  const call = [...usesIn(tree.statements)].find(({ arguments: list }) => list && isWithin(list, list.isClosed));
  fields = call?.arguments?.fields ?? fields;
  const awaitsValue = ({ value, end }: FieldNode) =>
    !value && end <= offset && /^:[ \t]*$/.test(text.slice(end - 1, offset));
  const field = fields.findLast((field) => touches(field, offset) || awaitsValue(field));
  return { source, text, tree, offset, quoted: isQuoted ? { start, end } : undefined, keys, call, fields, field };
}

/** The block and the keys whose value a statement's braces hold. */
function keysOf(block: BlockNode, tree: Tree): string[] {
  return targetOf(block, aliasesOf(tree)).map(({ text }, index) => (index === 0 ? canonicalBlock(text) : text));
}

export function linkOf(source: Script, use: UseNode): ScriptLink | undefined {
  return source.links.find(({ reference }) => reference.start === use.path?.start);
}

export function useOf(tree: Tree, { reference }: ScriptLink): UseNode | undefined {
  return [...usesIn(tree.statements)].find(({ path }) => path?.start === reference.start);
}
