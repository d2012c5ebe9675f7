import { quote } from '../../diagnostics/fault';
import { faultsOfAll } from '../../diagnostics/faults-of';
import { reachedFrom } from '../../graph/reach';
import type { Segment } from '../../resolve/segment';
import type { Source } from '../../workspace/source';
import type { Composition, Refusal, ResolveOptions, Variable } from '../format';
import { Binder } from './model/bind';
import { asText, contentOf } from './model/phase-text';
import type { Piece } from './model/rope';
import { fieldsToJson, selectSkill, skillNames, stringOf, type Table, type Value } from './model/value';
import { Work } from './model/work';
import type { Script, ScriptLink } from './summary';

export function resolve(source: Script, options: ResolveOptions): Composition | Refusal {
  const reached = [...reachedFrom([source])];
  const faults = faultsOfAll(new Set(reached.flatMap((file) => [file, ...file.contexts])), options.faultsOf);
  const { program } = source.facts;
  const block = program.table('skills');
  const skills = skillNames(block);
  const name = options.skill ?? selectSkill(block, source.summary.name)?.name;
  const outcome = { faults, skills, skill: name };
  if (faults.some(({ severity }) => severity === 'error')) return { ...outcome, refused: true };

  const remote = reached.flatMap(({ links }) => links.filter(({ miss }) => miss === 'remote'));
  const notes = remoteNotes(remote);
  const found = name === undefined ? undefined : block?.table(name);
  if (!found) {
    const missing = name === undefined ? 'no skill' : `no skill named ${quote(name)}`;
    return { ...outcome, refused: true, reason: [`${source.label} defines ${missing}.`, ...notes].join(' ') };
  }

  const work = new Work();
  const context = program.table('context');
  const whole = context?.fields.size ? withContext(found, context, work) : found;
  const skill = options.variables ? new Binder(valuesFor(source, options.variables), work).table(whole) : whole;
  return {
    ...outcome,
    refused: false,
    segments: segmentsOf(source, work.render(contentOf(skill))),
    properties: propertiesOf(skill, work),
    mergesProperties: true,
    variables: variablesOf(source, whole),
    notes,
    unavailable: remotePhase(source, name, remote),
  };
}

/** The file's `@context` takes the name `context`, so a skill's own field of that name makes way. */
function withContext(skill: Table, context: Table, work: Work): Table {
  const own = skill.fields.get('context');
  return (own === undefined ? skill : skill.with('skillContext', own, work)).with('context', context, work);
}

function valuesFor({ summary }: Script, given: ReadonlyMap<string, string>): Map<string, Value> {
  const values = new Map<string, Value>(given);
  for (const [name, parameter] of summary.parameters) {
    if (parameter.default !== undefined && !values.has(name)) values.set(name, parameter.default);
  }
  return values;
}

function propertiesOf({ fields, phases }: Table, work: Work): Record<string, unknown> {
  const properties = fieldsToJson(
    [...fields].filter(([key]) => key !== 'content'),
    work,
  );
  if (phases.length === 0) return properties;
  const composedFrom = phases.map(
    ({
      name,
      link: {
        target,
        reference: { alias },
      },
    }) => ({
      name,
      source: target?.label,
      ...(alias === undefined ? {} : { alias }),
    }),
  );
  return { ...properties, phases: phases.map(({ name }) => name), composedFrom };
}

function variablesOf({ summary }: Script, skill: Table): Variable[] {
  const work = new Work();
  const binder = new Binder(new Map(), work);
  binder.table(skill);
  return [...new Set(Array.from(binder.unbound, ({ name }) => name))].map((name) => {
    const fallback = summary.parameters.get(name)?.default;
    return fallback === undefined ? { name } : { name, default: stringOf(asText(fallback), work) };
  });
}

function remoteNotes(remote: readonly ScriptLink[]): string[] {
  const paths = new Set(remote.map(({ reference }) => reference.written));
  return Array.from(paths, (path) => `The remote import ${quote(path)} is not fetched, so what it brings is left out.`);
}

function remotePhase(top: Script, name: string | undefined, remote: readonly ScriptLink[]): string | undefined {
  const isOfAnotherSkill = (link: ScriptLink) => (link.reference.skill ?? name) !== name && top.links.includes(link);
  return remote.find((link) => link.reference.kind === 'phase' && !isOfAnotherSkill(link))?.reference.written;
}

function segmentsOf(top: Script, pieces: readonly Piece[]): Segment[] {
  const routes = importRoutes(top);
  return pieces.map(({ text, kind, origin, phase }) => {
    const file = phase?.owner ?? origin?.source;
    const via = file === top ? phase?.link : file && routes.get(file);
    return { text, kind, ...(origin && { origin }), ...(via && { via }) };
  });
}

/** For each file that `@inherit` or a top-level `@use` leads to, the first such directive. */
function importRoutes(top: Script): Map<Source, ScriptLink> {
  const routes = new Map<Source, ScriptLink>();
  for (const via of top.links) {
    const links = [via];
    for (const { reference, target } of links) {
      if (reference.kind === 'phase' || !target || routes.has(target)) continue;
      routes.set(target, via);
      for (const link of target.links) links.push(link);
    }
  }
  return routes;
}
