import type { Link } from '../formats/format';
import type { Source } from '../workspace/source';
import { quote, type Fault } from './fault';
import { removal } from './links';

/** The search below each entry stops here, so that checking a file never costs what the workspace costs. */
const MAX_STEPS_PER_ENTRY = 200;
const CHARACTERS_PER_TOKEN = 4;

export interface DiamondRules {
  /** The links through which text arrives. */
  linksOf(source: Source): readonly Link[];
  readonly maxDepth: number;
  /** The characters that a file and all below it add at this depth. */
  sizeOf(source: Source, depth: number): number;
  nameOf(source: Source): string;
}

interface Arrival {
  readonly source: Source;
  readonly depth: number;
  readonly entry: Link;
  readonly from: Arrival | undefined;
}

/** `include-diamond`, on each entry that brings text which an earlier entry has brought. */
export function checkDiamonds(top: Source, rules: DiamondRules): Fault[] {
  const entries = rules.linksOf(top);
  if (entries.length < 2 || !entries.some(({ target }) => target && rules.linksOf(target).length > 0)) return [];
  const firstArrivals = new Map<Source, Arrival>();
  const listed = new Set<Source>();
  const faults: Fault[] = [];
  for (const entry of entries) {
    const { target } = entry;
    // Cycles and duplicates have faults of their own.
    if (!target || top.sharesCycleWith(target) || listed.has(target)) continue;
    listed.add(target);
    const repeats = repeatsBelow({ source: target, depth: 1, entry, from: undefined }, firstArrivals, rules);
    const [repeat] = repeats;
    const first = repeat && firstArrivals.get(repeat.source);
    if (!first) continue;
    const characters = repeats.reduce((sum, { source, depth }) => sum + rules.sizeOf(source, depth), 0);
    const routeOf = (arrival: Arrival | undefined): string =>
      arrival ? `${routeOf(arrival.from)} -> ${rules.nameOf(arrival.source)}` : rules.nameOf(top);
    const others =
      repeats.length > 1 ? `, as ${repeats.length === 2 ? 'does 1 more' : `do ${repeats.length - 1} more`}` : '';
    faults.push({
      code: 'include-diamond',
      severity: 'info',
      message:
        `${quote(rules.nameOf(repeat.source))} arrives twice (${routeOf(first)} and ${routeOf(repeat)})${others}. ` +
        `The repetition costs about ${roughTokens(characters)} tokens; drop one route to save them.`,
      span: entry.reference,
      related: [{ source: top, span: first.entry.reference, message: 'It first arrives here' }],
      fixes: [first, repeat]
        .filter(({ depth }) => depth === 1)
        .map(({ entry }) => removal(top, entry, `Remove the redundant ${quote(entry.reference.written)}`)),
    });
  }
  return faults;
}

/** To two figures, or each word typed in a shared skill would change the message in every file above it. */
function roughTokens(characters: number): number {
  return Number(Math.ceil(characters / CHARACTERS_PER_TOKEN).toPrecision(2));
}

/** The topmost files below one entry that have arrived through another. */
function repeatsBelow(start: Arrival, firstArrivals: Map<Source, Arrival>, rules: DiamondRules): Arrival[] {
  const repeats: Arrival[] = [];
  const arrivals = [start];
  for (const arrival of arrivals) {
    const { source, depth, entry } = arrival;
    const first = firstArrivals.get(source);
    if (first) {
      const isNew = first.entry !== entry && !repeats.some((repeat) => repeat.source === source);
      if (isNew && rules.sizeOf(source, depth) > 0) repeats.push(arrival);
      continue;
    }
    firstArrivals.set(source, arrival);
    if (depth >= rules.maxDepth) continue;
    for (const { target } of rules.linksOf(source)) {
      if (arrivals.length === MAX_STEPS_PER_ENTRY) break;
      if (target) arrivals.push({ source: target, depth: depth + 1, entry, from: arrival });
    }
  }
  return repeats;
}
