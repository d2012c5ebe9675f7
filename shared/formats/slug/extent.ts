// How large and how deep an expansion gets, without expanding any text.
import { SEPARATOR_LENGTH } from '../../resolve/segment';
import type { SlugLink, SlugSource } from './dialect';

export const MAX_DEPTH = 5;
export const TOO_DEEP = '<!-- Include depth limit exceeded -->';
export const circularComment = (slug: string) => `<!-- Circular include skipped: ${slug} -->`;
export const notFoundComment = (slug: string) => `<!-- Include not found: ${slug} -->`;

/** Inside a cycle the result depends on the path taken, so paths are tried one by one, up to this many steps. */
const MAX_STEPS_IN_CYCLE = 1000;

export interface SlugExtent {
  /** Counts a separator after every piece. */
  characters: number;
  steps: number;
  /** The longest chain of includes. */
  height: number;
  /** The first chain that passes the depth limit. */
  cut: readonly SlugSource[] | undefined;
}

/** A skill's extents as they are asked for. Whoever enters from outside its cycle meets the same text. */
export interface Extents {
  /** Holds at every depth at which it fits. */
  whole?: SlugExtent;
  cutAt?: SlugExtent[];
}

/** The extent of a skill at a depth, reached by a path that it does not lead back to. */
export function extentOf(source: SlugSource, depth: number): SlugExtent {
  const known = source.facts;
  if (known.whole && depth + known.whole.height <= MAX_DEPTH) return known.whole;
  const cutBefore = known.cutAt?.[depth];
  if (cutBefore) return cutBefore;
  const search = new Search(depth);
  search.enter(source);
  if (search.cut) (known.cutAt ??= [])[depth] = search.result();
  else known.whole = search.result();
  return extentOf(source, depth);
}

/** The chain by which one entry of a top skill passes the depth limit, if it does. */
export function cutThrough(top: SlugSource, link: SlugLink): readonly SlugSource[] | undefined {
  const search = new Search(0, [top]);
  search.follow(top, link);
  return search.cut;
}

class Search implements SlugExtent {
  characters = 0;
  steps = 0;
  height = 0;
  cut: readonly SlugSource[] | undefined;
  private stepsLeft = MAX_STEPS_IN_CYCLE;

  constructor(
    private readonly startDepth: number,
    private readonly path: SlugSource[] = [],
  ) {}

  result(): SlugExtent {
    return { characters: this.characters, steps: this.steps, height: this.height, cut: this.cut };
  }

  enter(source: SlugSource): void {
    const { path } = this;
    const { size } = source.summary;
    this.height = Math.max(this.height, path.length);
    if (this.startDepth + path.length > MAX_DEPTH) {
      this.cut ??= [...path, source];
      return this.add(TOO_DEEP.length + SEPARATOR_LENGTH + size);
    }
    const isInner = path.length > 0;
    path.push(source);
    for (const link of source.links) {
      if (isInner && this.stepsLeft-- <= 0) break;
      this.follow(source, link);
    }
    path.pop();
    this.add(size);
  }

  follow(parent: SlugSource, { target, reference }: SlugLink): void {
    const { path } = this;
    this.steps++;
    if (!target) return this.add(notFoundComment(reference.written).length);
    if (path.includes(target)) return this.add(circularComment(reference.written).length);
    if (parent.sharesCycleWith(target)) return this.enter(target);
    const below = extentOf(target, this.startDepth + path.length);
    this.characters += below.characters;
    this.steps += below.steps;
    this.height = Math.max(this.height, path.length + below.height);
    if (below.cut) this.cut ??= [...path, ...below.cut];
  }

  private add(characters: number): void {
    if (characters > 0) this.characters += characters + SEPARATOR_LENGTH;
  }
}
