import type { Code, Fault, Severity } from '../../../diagnostics/fault';
import type { Span } from '../../../text/span';
import { type Directive, NONE, type Script, type ScriptLink } from '../summary';
import { EMPTY_TABLE, type Table } from './value';
import type { Work } from './work';

/** The state of one file while its statements are applied. */
export class Evaluation {
  /** The blocks so far, by name. */
  program: Table = EMPTY_TABLE;
  /** Set where blocks may be missing for a reason that is reported elsewhere, or is no fault. */
  isPartial: boolean;
  /** The links that this file has given each skill as phases. */
  readonly phaseLinks = new Map<string, ScriptLink[]>();

  private found: Map<string, Fault> | undefined;
  private readonly links = new Map<Directive, ScriptLink[]>();

  constructor(
    readonly source: Script,
    readonly work: Work,
  ) {
    this.isPartial = isDamaged(source);
    for (const link of source.links) {
      if (!this.links.get(link.reference)?.push(link)) this.links.set(link.reference, [link]);
    }
  }

  get faults(): readonly Fault[] {
    return this.found ? [...this.found.values()] : NONE;
  }

  /** A folder gives a directive several. */
  linksOf(directive: Directive): readonly ScriptLink[] {
    return this.links.get(directive) ?? NONE;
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
