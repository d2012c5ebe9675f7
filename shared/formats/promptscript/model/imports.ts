// What a directive brings, and how `@inherit` and a top-level `@use` merge it in.
import { type Fix, quote } from '../../../diagnostics/fault';
import { replace } from '../../../text/change';
import { nearestMatch } from '../../../text/matching';
import { baseName } from '../../../text/paths';
import { boundValues, isFilter } from '../arguments';
import { declareParameter } from '../fixes';
import { isFolderLink } from '../link';
import { canonicalBlock, type Directive, type Script, type ScriptLink } from '../summary';
import { isIdentifier } from '../syntax/spelling';
import { Binder } from './bind';
import { type Evaluation, isDamaged } from './evaluation';
import { IMPORTING, INHERITING, mergeBlocks, mergeTables } from './merge';
import type { Hole } from './rope';
import { areEqual, EMPTY_TABLE, type List, stringsOf, Table, type Value } from './value';

export interface Loaded {
  /** The target's blocks: resolved, then bound, then filtered. */
  readonly program: Table;
  readonly isPartial: boolean;
  /** The name by which a skill is selected. */
  readonly stem: string;
  readonly linkOf: (skill: string) => ScriptLink;
}

/** Nothing where the target is absent, remote or on a cycle. */
export function load(evaluation: Evaluation, directive: Directive): Loaded | undefined {
  const links = evaluation.linksOf(directive);
  const [link] = links;
  if (!link?.target || links.some(({ target }) => target && evaluation.source.sharesCycleWith(target)))
    return undefined;
  const { target } = link;
  const loaded: Loaded = isFolderLink(link)
    ? loadFolder(link, links, evaluation)
    : {
        program: bind(evaluation, directive, target),
        isPartial: target.facts.isPartial,
        stem: target.summary.name,
        linkOf: () => link,
      };
  return directive.arguments.length > 0
    ? { ...loaded, program: filter(evaluation, directive, loaded.program) }
    : loaded;
}

/** Of two skills with one name, the shallower is taken. */
function loadFolder(first: ScriptLink, links: readonly ScriptLink[], { work }: Evaluation): Loaded {
  const skills = new Map<string, Value>();
  const origins = new Map<string, ScriptLink>();
  for (const link of links) {
    const { target } = link;
    for (const [stated, skill] of target?.facts.program.table('skills')?.fields ?? []) {
      work.spend(1);
      const name = target?.summary.isUnnamed ? target.file.parent.name : stated;
      if (skills.has(name)) continue;
      skills.set(name, skill);
      origins.set(name, link);
    }
  }
  return {
    program: new Table(new Map([['skills', new Table(skills)]])),
    isPartial: links.some(({ target }) => target?.facts.isPartial),
    stem: baseName(first.reference.written.replace(/\/$/, '')),
    linkOf: (skill) => origins.get(skill) ?? first,
  };
}

function bind(evaluation: Evaluation, directive: Directive, target: Script): Table {
  const { parameters } = target.summary;
  if (parameters.size === 0) return target.facts.program;
  evaluation.work.spend(parameters.size);
  const values = boundValues(directive, parameters);
  const given = new Set(directive.arguments.map(({ name }) => name));
  // A missing or mistyped argument is reported on the directive, so no file further up may find its placeholder open.
  const isOwed = (name: string) => parameters.has(name) && (given.has(name) || parameters.get(name)?.isRequired);
  if (values.size === 0 && ![...parameters.keys()].some(isOwed)) return target.facts.program;
  const binder = new Binder(values, evaluation.work);
  const program = binder.table(target.facts.program);
  if (values.size === 0 || directive.isDamaged || isDamaged(target)) return program;

  for (const hole of binder.unbound) {
    if (isOwed(hole.name)) continue;
    const parameter = parameters.get(hole.name);
    // Looking for a near match reads every name.
    evaluation.work.spendOnText(parameters.size);
    const advice = parameter
      ? 'Give the parameter a default, or pass it.'
      : `Declare it in the params of ${target.label}.`;
    evaluation.add({
      code: 'variable-undefined',
      severity: 'error',
      message: `${quote(hole.name)} has no value when the parameters of ${quote(target.summary.name)} are filled in. ${advice}`,
      span: hole,
      source: hole.home.source,
      fixes: parameter ? [] : fixesFor(hole, target),
    });
  }
  return program;
}

function fixesFor(hole: Hole, target: Script): Fix[] {
  const meant = nearestMatch(hole.name, target.summary.parameters.keys());
  return [
    ...(meant === undefined ? [] : [{ title: `Change to {{${meant}}}`, edits: [replace(hole, `{{${meant}}}`)] }]),
    ...(hole.home.source === target && isIdentifier(hole.name) ? [declareParameter(target, hole.name)] : []),
  ];
}

function filter({ work }: Evaluation, directive: Directive, whole: Table): Table {
  const keep = (table: Table, names: readonly string[], isKept: boolean) => {
    work.spend(table.fields.size + names.length);
    const listed = new Set(names);
    return table.withFields(new Map([...table.fields].filter(([name]) => listed.has(name) === isKept)));
  };
  let program = whole;
  for (const argument of directive.arguments) {
    if (!isFilter(directive, argument)) continue;
    const { name } = argument;
    const names = stringsOf(argument.value, work);
    const skills = program.table('skills');
    if (name === 'only' || name === 'exclude') program = keep(program, names.map(canonicalBlock), name === 'only');
    else if (skills) program = program.with('skills', keep(skills, names, name === 'includes'), work);
  }
  return program;
}

function loadBlocks(evaluation: Evaluation, directive: Directive): Table {
  const loaded = load(evaluation, directive);
  evaluation.isPartial ||= loaded?.isPartial ?? true;
  return loaded?.program ?? EMPTY_TABLE;
}

export function inherit(evaluation: Evaluation, directive: Directive): void {
  const { work } = evaluation;
  const programs = [loadBlocks(evaluation, directive), evaluation.program];
  evaluation.program = mergeTables(programs, INHERITING, work, (blocks) => mergeBlocks(blocks, INHERITING, work));
}

/** Applies top-level `@use`s in order. Each goes ahead of what is there. */
export function importAll(evaluation: Evaluation, directives: readonly Directive[]): void {
  if (directives.length === 0) return;
  const { work } = evaluation;
  const skills = new Map(evaluation.program.table('skills')?.fields);
  const programs = [evaluation.program];
  for (const directive of directives) {
    const program = loadBlocks(evaluation, directive);
    programs.push(program);
    if (skills.size === 0 && directives.length === 1) break;
    for (const [name, skill] of program.table('skills')?.fields ?? []) {
      const existing = skills.get(name);
      if (existing === undefined) skills.set(name, skill);
      else if (!areEqual(existing, skill, work)) {
        const message = `${quote(directive.written)} brings a different skill named ${quote(name)}.`;
        evaluation.report('slug-duplicate', directive, `${message} Rename one, or leave it out with excludes.`);
      }
    }
    work.spend(program.table('skills')?.fields.size ?? 0);
  }
  const mergeBlock = (blocks: List, name: string) =>
    name === 'skills'
      ? mergeTables(
          blocks.filter((block) => block instanceof Table),
          IMPORTING,
          work,
          (same) => same.at(-1) ?? null,
        )
      : mergeBlocks(blocks, IMPORTING, work);
  evaluation.program = mergeTables(programs.reverse(), IMPORTING, work, mergeBlock);
}
