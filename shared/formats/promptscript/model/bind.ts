import { Literal } from './literal';
import { asText } from './phase-text';
import { Filled, type Hole, holesOf, Rope, type Text } from './rope';
import { isList, Table, type Value } from './value';
import type { Work } from './work';

/** Puts values in place of placeholders, sharing whatever holds none. */
export class Binder {
  /** The placeholders that were met and have no value. */
  readonly unbound = new Set<Hole>();

  constructor(
    private readonly values: ReadonlyMap<string, Value>,
    private readonly work: Work,
  ) {}

  table(table: Table): Table {
    let fields: Map<string, Value> | undefined;
    for (const [key, value] of table.fields) {
      const bound = this.value(value);
      if (bound !== value) (fields ??= new Map(table.fields)).set(key, bound);
    }
    const text = table.text instanceof Rope ? this.text(table.text) : table.text;
    return fields || text !== table.text ? new Table(fields ?? table.fields, text, table.phases) : table;
  }

  private value(value: Value): Value {
    this.work.spend(1);
    if (value instanceof Table) return this.table(value);
    if (isList(value)) {
      const items = value.map((item) => this.value(item));
      return items.some((item, index) => item !== value[index]) ? items : value;
    }
    if (value instanceof Literal && value.style === 'placeholder') {
      const typed = this.values.get(value.holes[0]?.name ?? '');
      if (typeof typed === 'number' || typeof typed === 'boolean' || typed === null) return typed;
    }
    return value instanceof Rope ? this.text(value) : value;
  }

  private text(text: Rope): Text {
    if (text.maxHoles === 0) return text;
    const used = new Map<string, Text>();
    let hasUnfilled = false;
    for (const hole of holesOf(text, this.work)) {
      const value = this.values.get(hole.name);
      if (value === undefined) this.unbound.add(hole);
      else if (!used.has(hole.name)) used.set(hole.name, asText(value));
      hasUnfilled ||= value === undefined;
    }
    return new Filled(text, used, hasUnfilled);
  }
}
