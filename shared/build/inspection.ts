// What is wrong below the skills of one build. Thousands may share a part, so each file is looked at once.
import { diagnosticOf, type Diagnostic } from '../diagnostics/diagnostic';
import type { PlacedFault } from '../diagnostics/fault';
import { faultsOf } from '../diagnostics/faults-of';
import type { FileReport } from '../diagnostics/reporter';
import type { Cycle } from '../graph/components';
import type { Source } from '../workspace/source';
import type { Problems } from './problem';

const isNotable = ({ severity }: Diagnostic | PlacedFault) => severity !== 'info';

export class Inspection {
  /** Cycles of which one skill was found to expand past the limit. Finding that out for each would take minutes. */
  readonly oversized = new Set<Cycle>();
  private readonly faults = new Map<Source, PlacedFault[]>();
  private readonly holes = new Map<Source, Source>();

  /** `sources` are the skills and all that they lead to. `reports` is what checking the workspace found, by path. */
  constructor(
    sources: ReadonlySet<Source>,
    private readonly reports: ReadonlyMap<string, FileReport>,
    problems: Problems,
  ) {
    for (const source of sources) {
      for (const diagnostic of this.diagnosticsIn(source)) problems.fault(source.path, diagnostic);
      if (hasHole(source)) this.holes.set(source, source);
    }
    for (const [source, hole] of this.holes) {
      for (const includer of source.includers) if (!this.holes.has(includer)) this.holes.set(includer, hole);
    }
  }

  /** The errors and warnings that stand in a file. */
  diagnosticsIn(source: Source): Diagnostic[] {
    if (source.usage === 'alone') return this.reports.get(source.path)?.diagnostics.filter(isNotable) ?? [];
    // The check reports nothing of an ignored file.
    return this.faultsOf(source).flatMap((fault) => (fault.source === source && diagnosticOf(fault)) || []);
  }

  /** The nearest file at or below a source that has a missing or circular include. */
  holeBelow(source: Source): Source | undefined {
    return this.holes.get(source);
  }

  /** For `ResolveOptions`. */
  readonly faultsOf = (source: Source): PlacedFault[] => {
    const isReportedInFull = source.usage === 'alone' && !source.placedIn && source.config.severity.size === 0;
    if (isReportedInFull && !this.reports.get(source.path)?.diagnostics.some(isNotable)) return [];
    let faults = this.faults.get(source);
    if (!faults) this.faults.set(source, (faults = faultsOf(source).filter(isNotable)));
    return faults;
  };
}

function hasHole(source: Source): boolean {
  const isBroken = source.links.some(({ target, miss }) => target === source || (!target && miss !== 'remote'));
  return isBroken || source.cycle !== undefined;
}
