// What each include adds to the text that the model reads.
import type { Link } from '../formats/format';
import type { Source } from '../workspace/source';
import { resolve, resolveEach } from './resolve';
import type { Segment } from './segment';

/** The text that arrives through each link. A file that does not resolve has none, and so no entry. */
export function contributionsTo(source: Source): Map<Link, Segment[]> {
  const contributions = new Map<Link, Segment[]>();
  for (const resolution of resolveEach(source)) {
    const arrivals = new Map<Link, Segment[]>();
    for (const segment of resolution.refused ? [] : resolution.segments) {
      if (!segment.via || !segment.origin || contributions.has(segment.via)) continue;
      const segments = arrivals.get(segment.via);
      if (segments) segments.push(segment);
      else arrivals.set(segment.via, [segment]);
    }
    for (const [link, segments] of arrivals) contributions.set(link, segments);
  }
  return contributions;
}

/** The same for one link; where nothing arrives through it, what its target resolves to alone. */
export function contributionOf(source: Source, link: Link): readonly Segment[] | undefined {
  const arrived = contributionsTo(source).get(link);
  if (arrived?.some(({ kind }) => kind !== 'skipped') || !link.target) return arrived;
  const alone = resolve(link.target, {});
  return alone.refused ? undefined : alone.segments;
}
