import type { Code, Fault, Severity } from '../../../diagnostics/fault';
import type { Span } from '../../../text/span';
import { type Definition, type Directive, NONE, type Script, type ScriptLink } from '../summary';
import { EMPTY_TABLE, Table } from './value';
import type { Work } from './work';

/** The state of one file while its statements are applied. */
export class Evaluation {
  /** The blocks so far, by name. */
  program: Table = EMPTY_TABLE;
  /** Set where blocks may be missing for a reason that is reported elsewhere, or is no fault. */
  isPartial: boolean;
  /** The links that this file has given each skill as phases. */
  readonly phaseLinks = new Map<string, ScriptLink[]>();

  private ownSkills: ReadonlySet<string> | undefined;
  private found: Map<string, Fault> | undefined;
  private readonly links = new Map<Directive, ScriptLink[]>();

  constructor(
    readonly source: Script,
    readonly work: Work,
  ) {
    this.isPartial = isDamaged(source);
    for (const link of source.links) append(this.links, link.reference, link);
  }

  get faults(): readonly Fault[] {
    return this.found ? [...this.found.values()] : NONE;
  }

  /** A folder gives a directive several. */
  linksOf(directive: Directive): readonly ScriptLink[] {
    return this.links.get(directive) ?? NONE;
  }

  /** Whether a skill stands in another of the file's `@skills` blocks, and so gets no phases from this one. */
  belongsElsewhere(skill: string, { kind, value }: Definition): boolean {
    if (kind !== 'block' || !(value instanceof Table) || value.fields.size === 0 || value.fields.has(skill))
      return false;
    this.ownSkills ??= new Set(
      this.source.summary.statements.flatMap((other) =>
        other.kind === 'block' && other.block === 'skills' && other.value instanceof Table
          ? [...other.value.fields.keys()]
          : [],
      ),
    );
    return this.ownSkills.has(skill);
  }

  setBlock(name: string, block: Table): void {
    this.program = this.program.with(name, block, this.work);
  }

  /** A phase that many skills get is at fault only once. */
  add(fault: Fault): void {
    const key = `${fault.code} ${fault.source?.path ?? ''} ${fault.span.start}`;
    if (!this.found?.has(key)) (this.found ??= new Map()).set(key, fault);
  }

  report(code: Code, span: Span, message: string, severity: Severity = 'error'): void {
    this.add({ code, severity, message, span });
  }
}

/** Whether part of what a file says may have been lost. */
export function isDamaged({ summary }: Script): boolean {
  return summary.faults.some((fault) => fault.severity === 'error');
}

export function append<K, T>(lists: Map<K, T[]>, key: K, item: T): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
