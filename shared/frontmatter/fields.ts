// Each format describes its frontmatter once. Checks, completion and hover all read that description.
import { quote, type Fault, type Severity } from '../diagnostics/fault';
import type { Span } from '../text/span';
import { isNull, isString, type YamlField, type YamlMap, type YamlNode } from './yaml-node';

export interface Shape {
  /** Ends the sentence `"key" must be ...`. */
  readonly expected: string;
  accepts(node: YamlNode): boolean;
  readonly item?: Shape;
  readonly fields?: Fields;
  readonly choices?: readonly string[];
}

export interface Field {
  readonly about: string;
  /** Absent where anything goes, or the format checks the field itself. */
  readonly shape?: Shape;
}

export type Fields = ReadonlyMap<string, Field>;

export function fields(table: Record<string, readonly [about: string, shape?: Shape]>): Fields {
  return new Map(Object.entries(table).map(([key, [about, shape]]) => [key, { about, shape }]));
}

export const STRING: Shape = { expected: 'a string', accepts: isString };
export const BOOLEAN = scalar('true or false', (value) => typeof value === 'boolean', ['true', 'false']);
export const INTEGER = scalar('a whole number', Number.isInteger);
export const MAPPING = mapping(new Map());

export function scalar(expected: string, accepts: (value: unknown) => boolean, choices?: readonly string[]): Shape {
  return { expected, choices, accepts: (node) => node.kind === 'scalar' && accepts(node.value) };
}

export function oneOf(...choices: string[]): Shape {
  return scalar(`one of ${choices.join(', ')}`, (value) => choices.some((choice) => choice === value), choices);
}

export function listOf(item: Shape): Shape {
  return { expected: 'a list', accepts: (node) => node.kind === 'list', item };
}

export function mapping(fields: Fields): Shape {
  return { expected: 'a mapping', accepts: (node) => node.kind === 'map', fields };
}

export interface FieldRules {
  readonly severity: Severity;
  readonly nullIsAbsent: boolean;
}

/** `field-invalid` for each known field of the wrong shape. Unknown keys are never faults. */
export function checkFields(map: YamlMap, known: Fields, rules: FieldRules, faults: Fault[]): void {
  for (const [key, field] of map.fields) {
    const shape = known.get(key)?.shape;
    if (shape && !(rules.nullIsAbsent && isNull(field.value))) check(field.value, shape, field, rules, faults);
  }
}

function check(node: YamlNode, shape: Shape, field: YamlField, rules: FieldRules, faults: Fault[]): void {
  if (!shape.accepts(node)) {
    const subject = node === field.value ? quote(field.key.text) : `Each entry of ${quote(field.key.text)}`;
    const message = `${subject} must be ${shape.expected}.`;
    faults.push({
      code: 'field-invalid',
      severity: rules.severity,
      message,
      span: node === field.value ? markOf(field) : spanOf(node),
    });
  } else if (node.kind === 'list' && shape.item) {
    for (const item of node.items) check(item, shape.item, field, rules, faults);
  } else if (node.kind === 'map' && shape.fields) checkFields(node, shape.fields, rules, faults);
}

/** Where to mark a field's value: on the key if the value is empty, or starts on another line. */
export function markOf({ key, value }: YamlField): Span {
  const isOnKeyLine = value.kind === 'scalar' ? value.end > value.start && !value.isBlock : value.isFlow;
  return spanOf(isOnKeyLine ? value : key);
}

/** The span alone, so that a summary does not keep the node. */
export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

/** The description of the field that a path of keys leads to. */
export function fieldAt(known: Fields, keys: readonly string[]): Field | undefined {
  let field: Field | undefined = { about: '', shape: mapping(known) };
  for (const key of keys) field = fieldsOf(field)?.get(key);
  return field;
}

export function fieldsOf(field: Field | undefined): Fields | undefined {
  return field?.shape?.fields ?? field?.shape?.item?.fields;
}
