// Gives skills their phases.
import { type Fault, quote } from '../../../diagnostics/fault';
import { checkDuplicates } from '../../../diagnostics/links';
import { OutputTooLarge } from '../../../resolve/too-large';
import { insert } from '../../../text/change';
import { type Definition, type Directive, NONE, type Script, type ScriptLink } from '../summary';
import { isIdentifier } from '../syntax/spelling';
import { append, type Evaluation } from './evaluation';
import { load } from './imports';
import { mergeTables, SHARING_CONTEXT } from './merge';
import { Composed, contentOf } from './phase-text';
import { EMPTY_TABLE, fieldsToJson, listOf, selectSkill, Table, union, type Value } from './value';
import { Work } from './work';

export const MAX_PHASE_DEPTH = 3;
const MAX_COMPOSED_BYTES = 256 * 1024;
const MAX_PHASES = 20;

const GATHERED = ['allowedTools', 'requires', 'references'];
/** The properties that a phase can give its parent. */
export const PASSED_ON = [...GATHERED, 'inputs', 'outputs'];

export interface Phase {
  readonly name: string;
  /** The file whose `@use` this is. */
  readonly owner: Script;
  readonly link: ScriptLink;
  /** 1, and as many more as there are phases nested below. */
  readonly depth: number;
  /** The phase below through which that depth is reached. */
  readonly deepest: Phase | undefined;
  /** The blocks of its file, bound and filtered, and the skill that was selected among them. */
  readonly program: Table;
  readonly skill: Table;
}

/** An imported skill arrives already composed: its phases are not the file's own. */
export function ownPhases(skill: Table, file: Script | undefined): readonly Phase[] {
  return skill.phases[0]?.owner === file ? skill.phases : NONE;
}

export function compose(evaluation: Evaluation, definitions: readonly Definition[]): void {
  if (definitions.every(({ phases }) => phases.length === 0)) return;
  const { work } = evaluation;
  const block = evaluation.program.table('skills') ?? EMPTY_TABLE;
  const phasesBySkill = new Map<string, Phase[]>();
  const contexts: Table[] = [];
  for (const definition of definitions) {
    for (const directive of definition.phases) {
      const phase = phaseOf(evaluation, directive);
      const [link] = evaluation.linksOf(directive);
      const context = phase?.program.table('context');
      if (context) contexts.push(context);
      for (const name of directive.skill === undefined ? block.fields.keys() : [directive.skill]) {
        work.spend(1);
        if (!block.table(name) || evaluation.belongsElsewhere(name, definition)) continue;
        if (link) append(evaluation.phaseLinks, name, link);
        if (phase) append(phasesBySkill, name, phase);
      }
    }
  }
  if (phasesBySkill.size === 0) return;

  work.spend(block.fields.size);
  const skills = new Map(block.fields);
  for (const [name, phases] of phasesBySkill) {
    skills.set(name, composeSkill(evaluation, name, block.table(name) ?? EMPTY_TABLE, phases));
  }
  evaluation.setBlock('skills', block.withFields(skills));
  if (contexts.length === 0) return;
  const own = evaluation.program.table('context');
  evaluation.setBlock('context', mergeTables(own ? [own, ...contexts] : contexts, SHARING_CONTEXT, work));
}

function phaseOf(evaluation: Evaluation, directive: Directive): Phase | undefined {
  const loaded = load(evaluation, directive);
  if (!loaded) return undefined;
  const { program } = loaded;
  const selected = selectSkill(program.table('skills'), loaded.stem);
  if (!selected) {
    const message = `${quote(directive.written)} brings no skill, so it cannot be a phase. Define one in its @skills block.`;
    if (!loaded.isPartial) evaluation.report('include-empty', directive, message);
    return undefined;
  }
  const { name, skill } = selected;
  const link = loaded.linkOf(name);
  let deepest: Phase | undefined;
  for (const below of ownPhases(skill, link.target)) if (below.depth > (deepest?.depth ?? 0)) deepest = below;
  const depth = (deepest?.depth ?? 0) + 1;
  const phase = { name: directive.alias ?? name, owner: evaluation.source, link, depth, deepest, program, skill };
  if (depth <= MAX_PHASE_DEPTH) return phase;
  reportDepth(evaluation, phase);
  // Only its depth is passed up, so that nothing grows along a chain.
  return { ...phase, program: EMPTY_TABLE, skill: EMPTY_TABLE };
}

function reportDepth(evaluation: Evaluation, top: Phase): void {
  const chain = [evaluation.source.summary.name];
  for (let phase: Phase | undefined = top; phase && chain.length <= MAX_PHASE_DEPTH + 1; phase = phase.deepest) {
    chain.push(phase.link.target?.summary.name ?? phase.name);
  }
  const message = `Phases nest more than ${MAX_PHASE_DEPTH} deep: ${chain.join(' -> ')}. Use a deeper phase directly.`;
  evaluation.report('include-depth', top.link.reference, message);
}

function composeSkill(evaluation: Evaluation, name: string, parent: Table, added: readonly Phase[]): Table {
  const { source, work } = evaluation;
  const earlier = ownPhases(parent, source);
  work.spend(parent.fields.size + earlier.length);
  for (const phase of added) if (phase.name === name) evaluation.add(namedLikeParent(phase));

  const phases = earlier.concat(added);
  const content = new Composed(contentOf(parent), phases, earlier.length);
  const last = added.at(-1);
  const isWithinLimit = fits(content, work);
  if (last && !isWithinLimit) {
    const message = `With its phases, ${quote(name)} is past the limit of ${MAX_COMPOSED_BYTES / 1024} KB. Shorten or drop some.`;
    evaluation.report('output-too-large', last.link.reference, message);
  }
  // Skills further up merely reach that fault.
  const fields = new Map(parent.fields).set('content', isWithinLimit ? content : '');

  for (const key of GATHERED) {
    if (!fields.has(key) && !added.some(({ skill }) => skill.fields.has(key))) continue;
    const lists = [listOf(fields.get(key)), ...added.map(({ skill }) => listOf(skill.fields.get(key)))];
    if (key === 'references') for (const list of lists) work.spend(list.length);
    fields.set(key, key === 'references' ? lists.flat() : union(lists, work));
  }
  if (earlier.length === 0) promote('inputs', added[0], fields);
  promote('outputs', last, fields);
  return new Table(fields, undefined, phases);
}

function namedLikeParent({ name, link: { reference: span } }: Phase): Fault {
  const message = `This phase is named ${quote(name)}, like the skill that holds it. Name it differently with "as".`;
  const alias = isIdentifier(name) ? `${name}-phase` : 'phase';
  const fix = { title: `Name it ${quote(alias)}`, edits: [insert(span.argumentsEnd, ` as ${alias}`)] };
  return { code: 'phase-name', severity: 'error', message, span, fixes: span.alias === undefined ? [fix] : [] };
}

function promote(key: string, phase: Phase | undefined, fields: Map<string, Value>): void {
  const value = phase?.skill.fields.get(key);
  if (value !== undefined) fields.set(key, value);
}

/** Reads the text only where its bounds do not tell. */
function fits(content: Composed, work: Work): boolean {
  if (content.maxBytes <= MAX_COMPOSED_BYTES) return true;
  if (content.minBytes > MAX_COMPOSED_BYTES) return false;
  const measuring = new Work(work.steps, MAX_COMPOSED_BYTES);
  let bytes = Infinity;
  try {
    bytes = measuring.render(content).reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  } catch (error) {
    if (!(error instanceof OutputTooLarge)) throw error;
  }
  work.spend(measuring.steps - work.steps);
  return bytes <= MAX_COMPOSED_BYTES;
}

/** The checks of each skill's list of phases, once all statements have added to it. */
export function checkPhaseLists(evaluation: Evaluation): void {
  const { source, work } = evaluation;
  const keyOf = ({ reference, target, expected }: ScriptLink) => {
    const { written, alias, arguments: given } = reference;
    if (alias === undefined && given.length === 0) return target ?? expected ?? written;
    const sorted = given.map(({ name, value }) => [name, value] as const).sort(([a], [b]) => (a < b ? -1 : 1));
    return JSON.stringify([target?.path ?? expected ?? written, alias, fieldsToJson(sorted, work)]);
  };
  for (const [name, links] of evaluation.phaseLinks) {
    for (const fault of checkDuplicates(source, links, keyOf)) evaluation.add(fault);
    const excess = links[MAX_PHASES];
    if (!excess) continue;
    const message = `${quote(name)} has ${links.length} phases. Group them, so that it has ${MAX_PHASES} at most.`;
    evaluation.report('phase-count', excess.reference, message, 'warning');
  }
}
