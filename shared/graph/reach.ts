import type { Summary } from '../formats/format';
import type { Source } from '../workspace/source';

/** The given files and all that they lead to within `maxDepth` includes, nearest first. */
export function reachedFrom<S extends Summary, F>(
  starts: Iterable<Source<S, F>>,
  maxDepth = Infinity,
): Set<Source<S, F>> {
  const reached = new Set(starts);
  let level = [...reached];
  for (let depth = 0; depth < maxDepth && level.length > 0; depth++) {
    const next: Source<S, F>[] = [];
    for (const source of level) {
      for (const { target } of source.links) if (target && reached.size < reached.add(target).size) next.push(target);
    }
    level = next;
  }
  return reached;
}

/** Among the candidates and all below them, those that are `goal` or lead to it. */
export function leadingTo(goal: Source, candidates: Iterable<Source>): Set<Source> {
  const below = reachedFrom(candidates);
  const leading = new Set(below.has(goal) ? [goal] : []);
  for (const source of leading) for (const includer of source.includers) if (below.has(includer)) leading.add(includer);
  return leading;
}
