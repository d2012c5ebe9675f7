import type { Span } from '../text/span';

export type YamlNode = YamlScalar | YamlList | YamlMap;

/** The span leaves out quotes. An absent value is null, with an empty span. */
export interface YamlScalar extends Span {
  readonly kind: 'scalar';
  /** The text after unquoting and folding, whatever its type. */
  readonly text: string;
  readonly value: string | number | boolean | Date | null;
  readonly quote: '' | '"' | "'";
  /** Whether it is written below `|` or `>`. */
  readonly isBlock: boolean;
}

export interface YamlList extends Span {
  readonly kind: 'list';
  readonly isFlow: boolean;
  readonly items: YamlNode[];
}

export interface YamlMap extends Span {
  readonly kind: 'map';
  readonly isFlow: boolean;
  readonly fields: Map<string, YamlField>;
}

export interface YamlField {
  readonly key: YamlScalar;
  readonly value: YamlNode;
}

/** The value of a field, unless the node is no mapping, or the field is absent or null. */
export function valueAt(node: YamlNode | undefined, key: string): YamlNode | undefined {
  const value = node?.kind === 'map' ? node.fields.get(key)?.value : undefined;
  return value && !isNull(value) ? value : undefined;
}

/** A scalar field as written, whatever its type. */
export function textAt(node: YamlNode | undefined, key: string): string | undefined {
  const value = valueAt(node, key);
  return value?.kind === 'scalar' ? value.text : undefined;
}

export function itemsAt(node: YamlNode | undefined, key: string): readonly YamlNode[] {
  const value = valueAt(node, key);
  return value?.kind === 'list' ? value.items : [];
}

export function isNull(node: YamlNode): boolean {
  return node.kind === 'scalar' && node.value === null;
}

export function isString(node: YamlNode | undefined): node is YamlScalar {
  return node?.kind === 'scalar' && typeof node.value === 'string';
}

/** A date keeps the text that it was written as. */
export function toJson(node: YamlNode): unknown {
  if (node.kind === 'scalar') return node.value instanceof Date ? node.text : node.value;
  if (node.kind === 'list') return node.items.map(toJson);
  return Object.fromEntries([...node.fields].map(([key, { value }]) => [key, toJson(value)]));
}
