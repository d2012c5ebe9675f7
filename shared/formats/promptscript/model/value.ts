import { isDeepStrictEqual } from 'node:util';
import { textOf } from '../../../resolve/segment';
import { NONE } from '../summary';
import type { Phase } from './compose';
import { Literal } from './literal';
import { Rope, type Text } from './rope';
import type { Work } from './work';

/** Values never change, so files share whatever they take from each other as it is. */
export type Value = Text | number | boolean | null | List | Table;
export type List = readonly Value[];

/** A block or an object. A block's dash items are its field `items`. */
export class Table {
  constructor(
    readonly fields: ReadonlyMap<string, Value>,
    /** Only a block has text. */
    readonly text?: Text,
    /** Only a skill has phases. */
    readonly phases: readonly Phase[] = NONE,
  ) {}

  withFields(fields: ReadonlyMap<string, Value>): Table {
    return new Table(fields, this.text, this.phases);
  }

  with(key: string, value: Value, work: Work): Table {
    work.spend(this.fields.size);
    return this.withFields(new Map(this.fields).set(key, value));
  }

  table(key: string): Table | undefined {
    const value = this.fields.get(key);
    return value instanceof Table ? value : undefined;
  }
}

export const EMPTY_TABLE = new Table(new Map());

export const isText = (value: Value | undefined): value is Text => typeof value === 'string' || value instanceof Rope;
export const isList = (value: Value | undefined): value is List => Array.isArray(value);

/** A lone value counts as a list of one. */
export function listOf(value: Value | undefined): List {
  if (value === undefined || value === null) return NONE;
  return isList(value) ? value : [value];
}

export function stringOf(text: Text, work: Work): string {
  if (typeof text === 'string') return text;
  if (text instanceof Literal && text.value !== undefined) return text.value;
  const pieces = work.render(text);
  work.spendOnText(work.grow(0, pieces));
  return textOf(pieces);
}

export function stringsOf(value: Value | undefined, work: Work): string[] {
  return listOf(value)
    .filter(isText)
    .map((text) => stringOf(text, work));
}

export function toJson(value: Value, work: Work): unknown {
  work.spend(1);
  if (isText(value)) return stringOf(value, work);
  if (isList(value)) return value.map((item) => toJson(item, work));
  return value instanceof Table ? fieldsToJson(value.fields, work) : value;
}

/** `fromEntries` defines its keys, so `__proto__` is one like any other. */
export function fieldsToJson(fields: Iterable<readonly [string, Value]>, work: Work): Record<string, unknown> {
  return Object.fromEntries(Array.from(fields, ([key, value]) => [key, toJson(value, work)]));
}

export function areEqual(a: Value | undefined, b: Value | undefined, work: Work): boolean {
  return a === b || (a !== undefined && b !== undefined && isDeepStrictEqual(toJson(a, work), toJson(b, work)));
}

/** The lists one after the other, without repeats. */
export function union(lists: readonly List[], work: Work): List {
  const items = new Map<string, Value>();
  for (const list of lists) {
    work.spend(list.length);
    for (const item of list) {
      const key = isText(item) ? stringOf(item, work) : `\0${JSON.stringify(toJson(item, work))}`;
      if (!items.has(key)) items.set(key, item);
    }
  }
  return [...items.values()];
}

/** The skill named like the file, or else the first. */
export function selectSkill(skills: Table | undefined, stem: string): { name: string; skill: Table } | undefined {
  const named = skills?.table(stem);
  if (named) return { name: stem, skill: named };
  for (const [name, skill] of skills?.fields ?? NONE) if (skill instanceof Table) return { name, skill };
  return undefined;
}

export function skillNames(skills: Table | undefined): string[] {
  return [...(skills?.fields.keys() ?? NONE)].filter((name) => skills?.table(name));
}
