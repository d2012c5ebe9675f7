import { type Fault, quote } from '../../diagnostics/fault';
import { spanOf } from '../../frontmatter/fields';
import { stemOf } from '../../text/paths';
import { detach } from '../../text/span';
import type { FileText } from '../format';
import { keep } from './keep';
import { type Allowance, Lowering, NOTHING, PLAIN } from './lower';
import { Literal } from './model/literal';
import { selectSkill, Table } from './model/value';
import {
  canonicalBlock,
  type Definition,
  type Directive,
  NO_PARAMETERS,
  NONE,
  type Parameter,
  type ScriptSummary,
  type Statement,
  type Write,
} from './summary';
import { parse } from './syntax/parser';
import { removeEntry } from './syntax/spelling';
import { decodeString } from './syntax/strings';
import {
  type BlockNode,
  fieldNamed,
  type FieldNode,
  fieldsOf,
  metaOf,
  type Name,
  type Tree,
  type UseNode,
  type ValueNode,
} from './syntax/tree';

const MAX_DESCRIPTION_LENGTH = 1024;

export function summariseScript({ path, text }: FileText): ScriptSummary {
  const tree = parse(text);
  const lowering = new Lowering(text, [...tree.faults]);
  const aliases = aliasesOf(tree);
  const statements: Statement[] = [];
  const references: Directive[] = [];

  for (const node of tree.statements) {
    if (!('target' in node)) {
      const directive = lowering.directive(node, node.kind === 'use' ? 'import' : 'inherit');
      if (!directive) continue;
      statements.push(directive);
      references.push(directive);
    } else if (node.kind !== 'meta') {
      const definition = lowerDefinition(node, node.kind, targetOf(node, aliases), lowering);
      statements.push(definition);
      for (const phase of definition.phases) references.push(phase);
    }
  }

  const name = keep(stemOf(path));
  const meta = metaOf(tree);
  const id = fieldNamed(meta, 'id')?.value;
  const syntax = fieldNamed(meta, 'syntax')?.value;
  const version = syntax?.kind === 'string' ? decodeString(text.slice(syntax.inner.start, syntax.inner.end)) : '';
  return {
    role: 'skill',
    name,
    nameSpan: id && spanOf(id.kind === 'string' ? id.inner : id),
    description: descriptionOf(statements, name, text),
    // Arrays that grew by pushing hold spare room, which a hundred thousand summaries would add up.
    references: references.length > 0 ? references.slice() : NONE,
    statements: statements.slice(),
    parameters: parametersOf(fieldNamed(meta, 'params')?.value, lowering),
    faults: lowering.faults.length > 0 ? lowering.faults : NONE,
    size: lowering.size,
    asksForSourceOrder: runsInSourceOrder(version) || statements.some(({ kind }) => kind === 'override'),
    home: lowering.home,
    isScript: true,
  };
}

function runsInSourceOrder(version: string): boolean {
  const major = parseInt(version, 10);
  return major > 1 || (major === 1 && parseInt(version.slice(2), 10) >= 5);
}

export function aliasesOf({ statements }: Tree): ReadonlySet<string> | undefined {
  let aliases: Set<string> | undefined;
  for (const node of statements) if (node.kind === 'use' && node.alias) (aliases ??= new Set()).add(node.alias.text);
  return aliases;
}

/** The block and the keys below it. An import is merged into the file, so its alias leads to the same blocks. */
export function targetOf({ target }: BlockNode, aliases: ReadonlySet<string> | undefined): readonly Name[] {
  return target.length > 1 && aliases?.has(target[0].text) ? target.slice(1) : target;
}

function lowerDefinition(
  node: BlockNode,
  kind: Definition['kind'],
  target: readonly Name[],
  lowering: Lowering,
): Definition {
  const [block = '', ...path] = target.map((name) => keep(name.text));
  const phases: Directive[] = [];
  const writes: Write[] = [];
  const phaseOf = (skill: string | undefined) => (use: UseNode) => {
    const phase = lowering.directive(use, 'phase', skill);
    if (phase) phases.push(phase);
    if (skill !== undefined && path.length === 0) lowering.faults.push(runtimeDiffers(use));
  };
  const ignore = (use: UseNode) => lowering.faults.push(ignoredUse(use, [block, ...path].join('.'), lowering.file));

  let allowance: Allowance;
  if (block !== 'skills') {
    const replacing = (key: Name) => writes.push({ key: detach(key.text), ...spanOf(key) });
    allowance = { use: ignore, replacing: kind === 'extend' ? replacing : undefined };
  } else if (path.length === 0) {
    const fields = fieldsOf(node.body);
    // A repeated skill keeps only its last value, and so only that one's phases.
    const kept =
      fields.length > 1 ? new Set(new Map(fields.map((field) => [field.key.text, field])).values()) : undefined;
    allowance = {
      use: phaseOf(undefined),
      within: (field) => ({
        use: kept?.has(field) === false ? () => undefined : phaseOf(detach(field.key.text)),
        within: withinSkill,
      }),
    };
  } else {
    allowance = { use: path.length === 1 ? phaseOf(path[0]) : ignore };
  }
  const value = lowering.value(node.body, allowance);
  const written = kind === 'extend' && block === 'skills' ? skillWrites(node, target) : writes;
  return {
    kind,
    block: canonicalBlock(block),
    path: path.length > 0 ? path : NONE,
    value,
    phases: phases.length > 0 ? phases.slice() : NONE,
    writes: written.length > 0 ? written : NONE,
    start: node.target[0].start,
    end: (node.target.at(-1) ?? node).end,
  };
}

/** A preview leads back to where content stands, and a reference is relative to its file. */
function withinSkill({ key }: FieldNode): Allowance {
  return key.text === 'content' || key.text === 'references' || key.text === 'scripts' ? NOTHING : PLAIN;
}

function skillWrites({ body }: BlockNode, [, skill, property]: readonly Name[]): Write[] {
  const write = (owner: Name, key: Name) => ({ skill: detach(owner.text), key: detach(key.text), ...spanOf(key) });
  if (skill && property) return [write(skill, property)];
  if (skill) return fieldsOf(body).map(({ key }) => write(skill, key));
  return fieldsOf(body).flatMap((owner) => fieldsOf(owner.value).map(({ key }) => write(owner.key, key)));
}

function ignoredUse(use: UseNode, place: string, text: string): Fault {
  const message = `@use does nothing in ${quote(place)}. Move it to the top of the file to import, or into @skills for a phase.`;
  const fixes = [{ title: 'Remove this @use', edits: [removeEntry(text, use)] }];
  return { code: 'use-ignored', severity: 'warning', message, span: spanOf(use.path ?? use), fixes };
}

function runtimeDiffers(use: UseNode): Fault {
  const message =
    'PromptScript 1.18.1 rejects @use inside a skill. For prs compile, put it directly in @skills, where every skill gets it.';
  return { code: 'runtime-differs', severity: 'info', message, span: spanOf(use.path ?? use) };
}

function parametersOf(node: ValueNode | undefined, lowering: Lowering): ScriptSummary['parameters'] {
  if (!node) return NO_PARAMETERS;
  const parameters = new Map<string, Parameter>();
  for (const { key, modifier, value: type, default: fallback } of fieldsOf(node)) {
    if (type?.kind !== 'type') continue;
    parameters.set(detach(key.text), {
      type: type.name === 'range' ? 'number' : type.name,
      options: type.options.map(detach),
      isRequired: modifier !== '?' && !fallback,
      default: fallback && lowering.value(fallback),
    });
  }
  return parameters;
}

function descriptionOf(statements: readonly Statement[], stem: string, text: string): string | undefined {
  const skills = statements.find(
    (statement): statement is Definition => statement.kind === 'block' && statement.block === 'skills',
  );
  const description = selectSkill(skills?.value instanceof Table ? skills.value : undefined, stem)?.skill.fields.get(
    'description',
  );
  if (typeof description === 'string') return description;
  return description instanceof Literal
    ? detach(description.readFrom(text).slice(0, MAX_DESCRIPTION_LENGTH))
    : undefined;
}
