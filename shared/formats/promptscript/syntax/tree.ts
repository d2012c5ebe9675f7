// The syntax tree: spans into the text, which summaries and editing features read. The index does not keep it.
import type { Fault } from '../../../diagnostics/fault';
import type { Span } from '../../../text/span';

export interface Tree {
  readonly statements: readonly (UseNode | BlockNode)[];
  readonly faults: readonly Fault[];
  /** How the lexer was set for this reading. */
  readonly isWary: boolean;
}

/** A word, key or path, decoded. */
export interface Name extends Span {
  readonly text: string;
}

export interface UseNode extends Span {
  readonly kind: 'use' | 'inherit';
  readonly path: Name | undefined;
  readonly arguments: ArgumentList | undefined;
  readonly alias: Name | undefined;
  /** Set where a mistake may have cost some of the arguments. */
  readonly isDamaged: boolean;
}

/** The span starts at the opening parenthesis. */
export interface ArgumentList extends Span {
  readonly fields: readonly FieldNode[];
  readonly isClosed: boolean;
}

export interface BlockNode extends Span {
  readonly kind: 'meta' | 'block' | 'extend' | 'override';
  /** The block's name, or the dotted target of `@extend` and `@override`. */
  readonly target: readonly [Name, ...Name[]];
  /** Only an `@override` can hold anything but an object. */
  readonly body: ValueNode;
}

export interface FieldNode extends Span {
  readonly kind: 'field';
  readonly key: Name;
  readonly modifier: '?' | '!' | undefined;
  readonly value: ValueNode | undefined;
  readonly default: ValueNode | undefined;
}

/** Among entries, a `text` is block text and a `string` is a dash item. */
export type Entry = FieldNode | UseNode | QuotedNode;

export type ValueNode = QuotedNode | WordNode | ListNode | ObjectNode | TypeNode;

export interface QuotedNode extends Span {
  readonly kind: 'string' | 'text';
  /** What lies between the quotes. */
  readonly inner: Span;
}

/** `word` is a bare name or a `${VARIABLE}`; the text of a `placeholder` is its name. */
export interface WordNode extends Name {
  readonly kind: 'word' | 'number' | 'true' | 'false' | 'null' | 'placeholder';
}

export interface ListNode extends Span {
  readonly kind: 'list';
  readonly items: readonly ValueNode[];
}

export interface ObjectNode extends Span {
  readonly kind: 'object' | 'parameters';
  readonly entries: readonly Entry[];
}

export interface TypeNode extends Span {
  readonly kind: 'type';
  readonly name: 'string' | 'number' | 'boolean' | 'enum' | 'range';
  readonly options: readonly string[];
}

export function isObject(node: ValueNode | undefined): node is ObjectNode {
  return node?.kind === 'object' || node?.kind === 'parameters';
}

export function fieldsOf(node: ValueNode | undefined): FieldNode[] {
  return isObject(node) ? node.entries.filter((entry) => entry.kind === 'field') : [];
}

/** A repeated key keeps its last value. */
export function fieldNamed(node: ValueNode | undefined, key: string): FieldNode | undefined {
  return fieldsOf(node).findLast((field) => field.key.text === key);
}

/** Every `@inherit` and `@use` among these entries or below them, in source order. */
export function* usesIn(nodes: readonly (Entry | BlockNode)[]): Iterable<UseNode> {
  for (const node of nodes) {
    const value = 'body' in node ? node.body : node.kind === 'field' ? node.value : undefined;
    if ('path' in node) yield node;
    else if (isObject(value)) yield* usesIn(value.entries);
  }
}

export function blocksOf({ statements }: Tree): BlockNode[] {
  return statements.filter((statement) => 'body' in statement);
}

export function metaOf({ statements }: Tree): ValueNode | undefined {
  return statements.find((statement): statement is BlockNode => statement.kind === 'meta')?.body;
}
