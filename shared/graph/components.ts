import type { Source } from '../workspace/source';

/** A strongly connected component of two or more files: each leads to every other. */
export interface Cycle {
  readonly members: readonly Source[];
  includers?: Map<Source, Source[]>;
}

interface Visit {
  readonly source: Source;
  readonly order: number;
  lowest: number;
  nextLink: number;
}

/**
 * Finds the cycles below a source and derives each file's facts, bottom-up. This is Tarjan's algorithm with its
 * own stack, since a chain can be longer than the call stack. It enters only what is outdated.
 */
export function analyse(start: Source): void {
  if (start.links.every(({ target }) => !target || target.isAnalysed)) return complete([start]);

  const visits = new Map<Source, Visit>();
  const path: Visit[] = [];
  const unfinished: Source[] = [];
  const enter = (source: Source) => {
    const visit = { source, order: visits.size, lowest: visits.size, nextLink: 0 };
    visits.set(source, visit);
    path.push(visit);
    unfinished.push(source);
  };

  enter(start);
  for (let visit; (visit = path.at(-1));) {
    const link = visit.source.links[visit.nextLink++];
    if (link) {
      if (!link.target || link.target.isAnalysed) continue;
      const seen = visits.get(link.target);
      if (seen) visit.lowest = Math.min(visit.lowest, seen.order);
      else enter(link.target);
      continue;
    }
    path.pop();
    const parent = path.at(-1);
    if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
    if (visit.lowest === visit.order) complete(unfinished.splice(unfinished.lastIndexOf(visit.source)));
  }
}

function complete(members: readonly Source[]): void {
  const cycle = members.length > 1 ? { members } : undefined;
  for (const member of members) {
    member.analysedCycle = cycle;
    member.isAnalysed = true;
  }
  try {
    for (const member of members) member.derived = member.format.derive(member);
  } catch (error) {
    // A file that changed while it was read must not leave half a result behind.
    for (const member of members) member.isAnalysed = false;
    throw error;
  }
}

const MAX_SEARCH_STEPS = 500;

/**
 * How many includes lead from members of a cycle to `goal`, for those near enough. The search stops only between
 * whole levels, so its answer does not depend on the order in which files were found.
 */
export function distancesTo(goal: Source, cycle: Cycle, maxDistance: number): Map<Source, number> {
  const includers = (cycle.includers ??= includersWithin(cycle));
  const distances = new Map([[goal, 0]]);
  let level = [goal];
  let steps = 0;
  for (let distance = 1; distance <= maxDistance && level.length > 0; distance++) {
    const lists = level.map((source) => includers.get(source) ?? []);
    steps += lists.reduce((sum, list) => sum + list.length, 0);
    if (distance > 1 && steps > MAX_SEARCH_STEPS) break;
    level = [];
    for (const list of lists) {
      for (const includer of list) {
        if (distances.has(includer)) continue;
        distances.set(includer, distance);
        level.push(includer);
      }
    }
  }
  return distances;
}

function includersWithin({ members }: Cycle): Map<Source, Source[]> {
  const includers = new Map<Source, Source[]>(members.map((member) => [member, []]));
  for (const member of members) for (const { target } of member.links) if (target) includers.get(target)?.push(member);
  return includers;
}
