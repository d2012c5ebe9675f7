// Merging takes any number of values at once, so that a file with a thousand imports does not copy its blocks a thousand times.
import { join, Merged, Rope, type Text } from './rope';
import { isList, type List, Table, union, type Value } from './value';
import type { Work } from './work';

export interface MergeRules {
  /** Which of two conflicting values stays. */
  readonly winner: 'first' | 'last';
  readonly joinTexts: (texts: readonly Text[]) => Text;
  /** Whether fields in triple quotes are joined too, or conflict. */
  readonly joinsProse: boolean;
}

function withoutRepeats(texts: readonly Text[]): Text {
  const distinct = [...new Set(texts.toReversed())].reverse();
  return distinct.length > 1 ? new Merged(distinct) : (distinct[0] ?? '');
}

export const INHERITING: MergeRules = { winner: 'last', joinTexts: withoutRepeats, joinsProse: false };
export const IMPORTING: MergeRules = { winner: 'first', joinTexts: withoutRepeats, joinsProse: false };
export const SHARING_CONTEXT: MergeRules = { winner: 'first', joinTexts: withoutRepeats, joinsProse: true };
export const EXTENDING: MergeRules = { winner: 'last', joinTexts: (texts) => join(texts, '\n\n'), joinsProse: true };

const isTable = (value: Value): value is Table => value instanceof Table;
const isProse = (value: Value): value is Rope => value instanceof Rope && value.isProse;

export function mergeValues(values: List, rules: MergeRules, work: Work): Value {
  const winner = values.at(rules.winner === 'first' ? 0 : -1) ?? null;
  if (values.every((value) => value === winner)) return winner;
  if (isTable(winner)) return mergeTables(alike(values, isTable, rules), rules, work);
  if (isList(winner)) return union(alike(values, isList, rules), work);
  return rules.joinsProse && isProse(winner) ? rules.joinTexts(alike(values, isProse, rules)) : winner;
}

/** The winner and its neighbours, up to a value of another kind, which has wiped out those beyond it. */
function alike<T extends Value>(values: List, isAlike: (value: Value) => value is T, rules: MergeRules): T[] {
  if (rules.winner === 'last')
    return values.slice(values.findLastIndex((value) => !isAlike(value)) + 1).filter(isAlike);
  const end = values.findIndex((value) => !isAlike(value));
  return values.slice(0, end < 0 ? undefined : end).filter(isAlike);
}

/** `mergeField` settles each key that several of the tables have. */
export function mergeTables(
  tables: readonly Table[],
  rules: MergeRules,
  work: Work,
  mergeField: (values: List, key: string) => Value = (values) => mergeValues(values, rules, work),
): Table {
  const [first] = tables;
  if (first && tables.every((table) => table === first)) return first;
  const fields = new Map<string, Value>();
  const contested = new Map<string, Value[]>();
  for (const table of tables) {
    work.spend(table.fields.size);
    for (const [key, value] of table.fields) {
      const earlier = fields.get(key);
      if (earlier === undefined) fields.set(key, value);
      else if (contested.has(key)) contested.get(key)?.push(value);
      else contested.set(key, [earlier, value]);
    }
  }
  for (const [key, values] of contested) fields.set(key, mergeField(values, key));
  const texts = tables.flatMap((table) => table.text ?? []);
  const phases = tables.findLast((table) => table.phases.length > 0)?.phases;
  return new Table(fields, texts.length > 0 ? rules.joinTexts(texts) : undefined, phases);
}

/**
 * Merges blocks of one name, the last being the local one. A block of text alone does not mix with one that has
 * no text: there, what is already present stays.
 */
export function mergeBlocks(blocks: List, rules: MergeRules, work: Work): Table {
  const kept: Table[] = [];
  let hasText = false;
  let hasFields = false;
  for (const block of blocks.filter(isTable).reverse()) {
    const clashes = block.text === undefined ? hasText && !hasFields : !hasText && block.fields.size === 0;
    if (clashes && kept.length > 0) continue;
    kept.push(block);
    hasText ||= block.text !== undefined;
    hasFields ||= block.fields.size > 0;
  }
  return mergeTables(kept.reverse(), rules, work);
}
