// `@extend` and `@override`.
import { posix } from 'node:path';
import { quote } from '../../../diagnostics/fault';
import type { Span } from '../../../text/span';
import type { Definition } from '../summary';
import type { Evaluation } from './evaluation';
import { EXTENDING, mergeTables, mergeValues } from './merge';
import { contentOf } from './phase-text';
import { areEqual, EMPTY_TABLE, isList, isText, listOf, stringOf, stringsOf, Table, union, type Value } from './value';
import type { Work } from './work';

const APPENDED = new Set(['references', 'requires', 'examples', 'scripts']);
const MERGED = new Set(['params', 'inputs', 'outputs']);

export function extend(evaluation: Evaluation, definition: Definition): void {
  const { work } = evaluation;
  const { block: name, path, value, writes } = definition;
  const block = evaluation.program.table(name);
  if (!block || !(value instanceof Table)) return;
  const isSkills = name === 'skills';
  if (isSkills && path[1] === 'sealed') {
    evaluation.report('property-sealed', definition, 'A seal can be set only where the skill is defined.');
    return;
  }
  for (const write of writes) {
    if (write.skill === undefined) continue;
    const skill = block.table(write.skill);
    if (skill && isSealed(skill, write.key, work)) reportSealed(evaluation, write, write.skill, write.key);
  }

  const change = (existing: Value | undefined): Value => {
    if (isSkills && path.length === 0) {
      return mergeTables([block, value], EXTENDING, work, ([skill, extension]) => extendSkill(skill, extension, work));
    }
    if (isSkills && path.length === 1) return extendSkill(existing, value, work);
    const addition = path.length === 0 ? value : unwrap(value);
    if (isText(existing) && isText(addition)) return EXTENDING.joinTexts([existing, addition]);
    if (isSkills && path.length === 2) return extendProperty(path[1] ?? '', existing, addition, work, true);
    if (!(existing instanceof Table && addition instanceof Table))
      return mergeValues([existing ?? null, addition], EXTENDING, work);
    const replaced = new Set(writes.map(({ key }) => key));
    return mergeTables([existing, addition], EXTENDING, work, (values, key) =>
      mergeValues(replaced.has(key) ? values.slice(-1) : values, EXTENDING, work),
    );
  };
  evaluation.setBlock(name, asBlock(changeAt(block, path, change, work)));
}

function extendSkill(skill: Value | undefined, extension: Value | undefined, work: Work): Value {
  if (!(extension instanceof Table)) return skill ?? null;
  const base = skill instanceof Table ? skill : EMPTY_TABLE;
  work.spend(base.fields.size + extension.fields.size);
  const fields = new Map(base.fields);
  for (const [key, value] of extension.fields) {
    // Only whoever defines a skill can seal it.
    if (key !== 'sealed' || base !== skill) fields.set(key, extendProperty(key, fields.get(key), value, work, false));
  }
  if (extension.text) fields.set('content', EXTENDING.joinTexts([contentOf(base.withFields(fields)), extension.text]));
  return base.withFields(fields);
}

/** `isTargeted` says that the `@extend` names the property itself, and so merges where it would otherwise replace. */
function extendProperty(
  key: string,
  existing: Value | undefined,
  value: Value,
  work: Work,
  isTargeted: boolean,
): Value {
  if (APPENDED.has(key) && isList(value)) {
    const isRemoval = (item: Value) => isText(item) && stringOf(item, work).startsWith('!');
    const removed = new Set(stringsOf(value.filter(isRemoval), work).map((item) => posix.normalize(item.slice(1))));
    const kept = listOf(existing).filter(
      (item) => !isText(item) || !removed.has(posix.normalize(stringOf(item, work))),
    );
    return union([kept, value.filter((item) => !isRemoval(item))], work);
  }
  if ((MERGED.has(key) || APPENDED.has(key)) && existing instanceof Table && value instanceof Table) {
    return mergeTables([existing, value], EXTENDING, work, (values) => values.at(-1) ?? null);
  }
  return isTargeted ? mergeValues([existing ?? null, value], EXTENDING, work) : value;
}

export function override(evaluation: Evaluation, definition: Definition): void {
  const { work } = evaluation;
  const { block: name, path, value } = definition;
  const block = evaluation.program.table(name);
  const target = path.reduce<Value | undefined>(
    (at, key) => (at instanceof Table ? at.fields.get(key) : undefined),
    block,
  );
  if (!block || target === undefined) {
    const message = `${quote([name, ...path].join('.'))} does not exist at this point. Define or import it above.`;
    if (!evaluation.isPartial) evaluation.report('override-invalid', definition, message);
    return;
  }
  const replacement = value instanceof Table && path.length > 0 ? unwrap(value) : value;
  const changed = asBlock(changeAt(block, path, () => replacement, work));
  evaluation.setBlock(name, changed);
  if (name !== 'skills') return;
  for (const skillName of path.length > 0 ? path.slice(0, 1) : block.fields.keys()) {
    const skill = block.table(skillName);
    if (!skill?.fields.has('sealed')) continue;
    const now = changed.table(skillName) ?? EMPTY_TABLE;
    for (const key of new Set([...skill.fields.keys(), ...now.fields.keys()])) {
      const isProtected = key === 'sealed' || isSealed(skill, key, work);
      if (isProtected && (key === path[1] || !areEqual(skill.fields.get(key), now.fields.get(key), work)))
        reportSealed(evaluation, definition, skillName, key);
    }
  }
}

/** A seal guards only what would be replaced. */
function isSealed(skill: Table, key: string, work: Work): boolean {
  if (key === 'sealed' || APPENDED.has(key) || MERGED.has(key)) return false;
  const seal = skill.fields.get('sealed');
  work.spend(listOf(seal).length);
  return seal === true || stringsOf(seal, work).includes(key);
}

function reportSealed(evaluation: Evaluation, span: Span, skill: string, key: string): void {
  const message = `The skill ${quote(skill)} seals ${quote(key)}. Leave it as it is, or lift the seal where the skill is defined.`;
  evaluation.report('property-sealed', span, message);
}

function changeAt(
  at: Value | undefined,
  path: readonly string[],
  change: (value: Value | undefined) => Value,
  work: Work,
): Value {
  const [key, ...rest] = path;
  if (key === undefined) return change(at);
  const table = at instanceof Table ? at : EMPTY_TABLE;
  return table.with(key, changeAt(table.fields.get(key), rest, change, work), work);
}

/** Below a block, a body of text alone stands for that text, and one of items alone for that list. */
function unwrap(body: Table): Value {
  if (body.fields.size === 0) return body.text ?? body;
  const items = body.fields.get('items');
  return body.fields.size === 1 && body.text === undefined && isList(items) ? items : body;
}

/** The reverse, for an `@override` that gives a whole block a single value. */
function asBlock(value: Value): Table {
  if (value instanceof Table) return value;
  return isText(value) ? new Table(new Map(), value) : new Table(new Map([['items', listOf(value)]]));
}
