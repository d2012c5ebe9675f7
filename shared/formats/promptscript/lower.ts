// Turns syntax into the values that a summary keeps.
import type { Fault } from '../../diagnostics/fault';
import { spanOf } from '../../frontmatter/fields';
import { detach, type Span } from '../../text/span';
import { keep } from './keep';
import { type Home, Literal } from './model/literal';
import { join, type Text } from './model/rope';
import { listOf, Table, type Value } from './model/value';
import { type Argument, type Directive, NONE } from './summary';
import { syntaxFault } from './syntax/reader';
import type { FieldNode, ObjectNode, UseNode, ValueNode } from './syntax/tree';

/** Which entries the place of an object allows, beyond plain fields. */
export interface Allowance {
  readonly use?: (node: UseNode) => void;
  readonly replacing?: (key: FieldNode['key']) => void;
  readonly within?: (field: FieldNode) => Allowance;
  /** Set where nothing asks where a string came from, so that it need not remember. */
  readonly isPlain?: true;
}

export const NOTHING: Allowance = {};
export const PLAIN: Allowance = { isPlain: true, within: () => PLAIN };

export class Lowering {
  readonly home: Home = { source: undefined };
  /** The characters of all texts. */
  size = 0;

  constructor(
    readonly file: string,
    readonly faults: Fault[],
  ) {}

  value(node: ValueNode, allowance = NOTHING): Value {
    switch (node.kind) {
      case 'string': {
        const literal = this.literal(node.inner, 'string');
        return allowance.isPlain && literal.maxHoles === 0 ? (literal.value ?? literal) : literal;
      }
      case 'text':
        return this.literal(node.inner, 'text');
      case 'word':
        return this.literal(node, 'word');
      case 'placeholder':
        return new Literal(this.home, this.file, node, 'placeholder', detach(`{{${node.text}}}`));
      case 'number':
        return Number(node.text);
      case 'true':
      case 'false':
        return node.kind === 'true';
      case 'null':
        return null;
      case 'type':
        return detach(this.file.slice(node.start, node.end));
      case 'list':
        return node.items.map((item) => this.value(item, allowance.isPlain && PLAIN));
      case 'object':
      case 'parameters':
        return this.table(node, allowance);
    }
  }

  directive(node: UseNode, kind: Directive['kind'], skill?: string): Directive | undefined {
    const { path, arguments: list, alias, isDamaged } = node;
    if (!path) return undefined;
    return {
      kind,
      written: detach(path.text),
      start: path.start,
      end: path.end,
      arguments: list ? this.arguments(list.fields) : NONE,
      argumentsEnd: (list ?? path).end,
      alias: alias && detach(alias.text),
      skill,
      isDamaged,
    };
  }

  private arguments(fields: readonly FieldNode[]): Argument[] {
    const byName = new Map<string, Argument>();
    for (const { key, value } of fields) {
      const name = detach(key.text);
      byName.delete(name);
      if (value) byName.set(name, { name, nameSpan: spanOf(key), value: this.value(value), valueSpan: spanOf(value) });
    }
    return [...byName.values()];
  }

  private literal(span: Span, style: Literal['style']): Literal {
    this.size += span.end - span.start;
    return new Literal(this.home, this.file, span, style);
  }

  private table(node: ObjectNode, allowance: Allowance): Table {
    const fields = new Map<string, Value>();
    let texts: Text[] | undefined;
    let items: Value[] | undefined;
    for (const entry of node.entries) {
      if (entry.kind === 'field') this.field(entry, fields, node.kind === 'parameters', allowance);
      else if (entry.kind === 'text') (texts ??= []).push(this.literal(entry.inner, 'text'));
      else if (entry.kind === 'string') (items ??= []).push(this.literal(entry.inner, 'string'));
      else if ('path' in entry && allowance.use) allowance.use(entry);
      else
        this.faults.push(
          syntaxFault(entry, '@use can stand in @skills or directly in a skill, but in no other object.'),
        );
    }
    if (items) fields.set('items', listOf(fields.get('items')).concat(items));
    return new Table(fields, texts && join(texts, '\n'));
  }

  private field(field: FieldNode, fields: Map<string, Value>, isParameter: boolean, allowance: Allowance): void {
    const { key, value } = field;
    if (field.modifier === '!') {
      if (allowance.replacing && !field.default) allowance.replacing(key);
      else
        this.faults.push(
          syntaxFault(key, '"!" belongs only on a direct field of an @extend, outside skills and without "=".'),
        );
    }
    if (!value) return;
    const lowered = isParameter ? this.parameter(field, value) : this.value(value, allowance.within?.(field));
    fields.set(keep(key.text), lowered);
  }

  private parameter(field: FieldNode, type: ValueNode): Table {
    const fields = new Map([['type', this.value(type)]]);
    if (field.modifier === '?') fields.set('optional', true);
    if (field.default) fields.set('default', this.value(field.default));
    return new Table(fields);
  }
}
