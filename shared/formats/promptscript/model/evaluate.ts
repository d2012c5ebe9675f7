// Resolves one file from the finished results of its targets, without reading any text.
import type { Fault } from '../../../diagnostics/fault';
import { MAX_RESOLVED_BYTES } from '../../../limits';
import { OutputTooLarge, tooLargeFault } from '../../../resolve/too-large';
import { type Definition, type Directive, NONE, type Script, type ScriptLink } from '../summary';
import { extend, override } from './amend';
import { checkPhaseLists, compose, ownPhases } from './compose';
import { Evaluation } from './evaluation';
import { importAll, inherit } from './imports';
import { INHERITING, mergeBlocks, mergeTables } from './merge';
import { contentOf } from './phase-text';
import { maxBytesOf } from './rope';
import { EMPTY_TABLE, selectSkill, Table } from './value';
import { Work } from './work';

export interface Facts {
  /** The resolved blocks, by name. */
  readonly program: Table;
  readonly faults: readonly Fault[];
  readonly isPartial: boolean;
  readonly isInSourceOrder: boolean;
  /** The work along the costliest chain of includes, or infinity once this file or one below it is past the limit. */
  readonly steps: number;
  /** The phases of the selected skill that bring the same text wherever they are used. */
  readonly plainPhases: readonly ScriptLink[];
  /** The characters of the file and of those phases. */
  readonly size: number;
}

/** This much is not passed up, so a chain of any length resolves as long as it does not pile up values. */
const FREE_STEPS = 200;

export function evaluate(source: Script): Facts {
  source.summary.home.source = source;
  let isInSourceOrder = source.summary.asksForSourceOrder;
  let stepsBelow = 0;
  for (const { target } of source.links) {
    if (!target || source.sharesCycleWith(target)) continue;
    isInSourceOrder ||= target.facts.isInSourceOrder;
    stepsBelow = Math.max(stepsBelow, target.facts.steps);
  }
  if (stepsBelow === Infinity) return abandoned(NONE);

  const evaluation = new Evaluation(source, new Work(stepsBelow - FREE_STEPS));
  try {
    if (isInSourceOrder) applyInSourceOrder(evaluation);
    else applyByKind(evaluation);
    checkPhaseLists(evaluation);
    checkSizes(evaluation);
  } catch (error) {
    if (error instanceof OutputTooLarge) return abandoned([tooLargeFault(source.summary)]);
    throw error;
  }
  const { program, faults, isPartial, work } = evaluation;
  const plainPhases = plainPhasesOf(source, program);
  const size = plainPhases.reduce((sum, { target }) => sum + (target?.facts.size ?? 0), source.summary.size);
  return {
    program,
    faults,
    isPartial,
    isInSourceOrder,
    steps: Math.max(stepsBelow, Math.ceil(work.steps)),
    plainPhases,
    size,
  };
}

function abandoned(faults: readonly Fault[]): Facts {
  return {
    program: EMPTY_TABLE,
    faults,
    isPartial: true,
    isInSourceOrder: false,
    steps: Infinity,
    plainPhases: NONE,
    size: 0,
  };
}

function applyByKind(evaluation: Evaluation): void {
  const { statements } = evaluation.source.summary;
  const blocks = statements.filter((statement): statement is Definition => statement.kind === 'block');
  define(evaluation, blocks, false);
  for (const statement of statements) if (statement.kind === 'inherit') inherit(evaluation, statement);
  importAll(
    evaluation,
    statements.filter((statement): statement is Directive => statement.kind === 'import'),
  );
  compose(evaluation, blocks);
  for (const statement of statements) {
    if (statement.kind !== 'extend') continue;
    extend(evaluation, statement);
    compose(evaluation, [statement]);
  }
}

function applyInSourceOrder(evaluation: Evaluation): void {
  const defined = new Set<string>();
  const imports: Directive[] = [];
  for (const statement of evaluation.source.summary.statements) {
    if (statement.kind === 'import') {
      imports.push(statement);
      continue;
    }
    importAll(evaluation, imports.splice(0));
    if ('written' in statement) {
      inherit(evaluation, statement);
      continue;
    }
    if (statement.kind === 'block') {
      define(evaluation, [statement], !defined.has(statement.block));
      defined.add(statement.block);
    } else if (statement.kind === 'extend') extend(evaluation, statement);
    else override(evaluation, statement);
    compose(evaluation, [statement]);
  }
  importAll(evaluation, imports);
}

/** A later block wins a conflict. `meetsImports` says that a block of the same name is not the file's own. */
function define(evaluation: Evaluation, definitions: readonly Definition[], meetsImports: boolean): void {
  const { work } = evaluation;
  work.spend(evaluation.program.fields.size);
  const blocks = new Map(evaluation.program.fields);
  for (const { block: name, value } of definitions) {
    const earlier = blocks.get(name);
    if (!(earlier instanceof Table && value instanceof Table)) blocks.set(name, value);
    else blocks.set(name, (meetsImports ? mergeBlocks : mergeTables)([earlier, value], INHERITING, work));
  }
  evaluation.program = new Table(blocks);
}

/** Arguments and extensions can multiply the text of a skill that has no phases. Rendering it throws if they did. */
function checkSizes({ source, program, work }: Evaluation): void {
  const grows = ({ target }: ScriptLink) => target !== undefined && target.summary.parameters.size > 0;
  if (!source.links.some(grows) && !source.summary.statements.some(({ kind }) => kind === 'extend')) return;
  for (const skill of program.table('skills')?.fields.values() ?? NONE) {
    if (skill instanceof Table && maxBytesOf(contentOf(skill)) > MAX_RESOLVED_BYTES) work.render(contentOf(skill));
  }
}

function plainPhasesOf(source: Script, program: Table): readonly ScriptLink[] {
  const skill = source.links.length > 0 ? selectSkill(program.table('skills'), source.summary.name)?.skill : undefined;
  if (!skill) return NONE;
  const links = ownPhases(skill, source)
    .map(({ link }) => link)
    .filter(({ reference }) => reference.arguments.length === 0);
  return links.length === source.links.length ? source.links : links;
}
