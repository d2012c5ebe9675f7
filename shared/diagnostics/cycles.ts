import type { Link } from '../formats/format';
import { distancesTo, type Cycle } from '../graph/components';
import type { Source } from '../workspace/source';
import { quote, type Fault } from './fault';

/** A longer cycle is abbreviated, so that a ring of thousands does not cost the square of its size. */
const MAX_HOPS_SHOWN = 12;

interface Hop {
  readonly source: Source;
  readonly link: Link;
}

/** `include-self`, and `include-cycle` on each entry that leads back. `nameOf` is what messages call a file. */
export function checkCycles(source: Source, nameOf: (source: Source) => string): Fault[] {
  const { cycle } = source;
  const faults: Fault[] = [];
  let distances: Map<Source, number> | undefined;
  for (const link of source.links) {
    const { target, reference: span } = link;
    if (target === source) {
      const message = `${quote(nameOf(source))} includes itself. Remove this entry.`;
      faults.push({ code: 'include-self', severity: 'error', message, span });
    } else if (cycle && target?.cycle === cycle) {
      distances ??= distancesTo(source, cycle, MAX_HOPS_SHOWN - 1);
      faults.push(describe(wayBack({ source, link }, target, distances), cycle, nameOf));
    }
  }
  return faults;
}

/** The shortest way round, or its first hop where that is too long to follow. Ties go to the earlier entry. */
function wayBack(first: Hop, target: Source, distances: Map<Source, number>): [Hop, ...Hop[]] {
  const hops: [Hop, ...Hop[]] = [first];
  let source: Source | undefined = target;
  for (let left = distances.get(target) ?? 0; left > 0 && source; left--) {
    const link: Link | undefined = source.links.find(({ target }) => target && distances.get(target) === left - 1);
    if (link) hops.push({ source, link });
    source = link?.target;
  }
  return hops;
}

function describe(hops: [Hop, ...Hop[]], cycle: Cycle, nameOf: (source: Source) => string): Fault {
  const [{ source: start, link }] = hops;
  const nameOfTarget = (hop: Hop) => nameOf(hop.link.target ?? start);
  const isWhole = hops.at(-1)?.link.target === start;
  const route = [nameOf(start), ...hops.map(nameOfTarget), ...(isWhole ? [] : ['...', nameOf(start)])].join(' -> ');
  const extent = isWhole ? '' : ` (${cycle.members.length} files take part)`;
  return {
    code: 'include-cycle',
    severity: 'error',
    message: `Circular dependency: ${route}${extent}. Remove one of these includes.`,
    span: link.reference,
    related: hops.map((hop) => ({
      source: hop.source,
      span: hop.link.reference,
      message: `${nameOf(hop.source)} includes ${nameOfTarget(hop)}`,
    })),
  };
}
