import { analyse } from '../graph/components';
import type { Source } from '../workspace/source';
import type { Fault, PlacedFault } from './fault';

/** All that checking one file finds. */
export function faultsOf(source: Source): PlacedFault[] {
  if (!source.isAnalysed) analyse(source);
  source.index.catalog.forgetQuestions(source);
  const faults: PlacedFault[] = [];
  for (const fault of source.summary.faults) faults.push(place(fault, source));
  if (source.isReadable) for (const fault of source.format.check(source)) faults.push(place(fault, source));
  return faults;
}

/** The faults of several files, each once. */
export function faultsOfAll(sources: Iterable<Source>, check = faultsOf): PlacedFault[] {
  return distinct([...sources].flatMap((source) => check(source)));
}

export function place(fault: Fault, source: Source): PlacedFault {
  return { source, ...fault };
}

/** Several importers can place the same fault. */
export function distinct(faults: readonly PlacedFault[]): PlacedFault[] {
  const kept = new Map<string, PlacedFault>();
  for (const fault of faults) {
    const key = `${fault.source.path} ${fault.span.start} ${fault.code} ${fault.message}`;
    if (!kept.has(key)) kept.set(key, fault);
  }
  return [...kept.values()];
}
