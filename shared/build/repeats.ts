// Diamonds turn a few kilobytes into gigabytes. `resolve` bounds one text, but a build has any number of them.
import { reachedFrom } from '../graph/reach';
import { FREE_REPEATED_CHARACTERS, MAX_REPEATED_CHARACTERS } from '../limits';
import type { Extent } from '../resolve/too-large';
import type { Source } from '../workspace/source';

/** Expanding an include takes as long as writing this much text, however little it brings. */
const CHARACTERS_PER_STEP = 64;
/** No slug include gives text from further down, and a long chain must not be walked from each of its skills. */
const MAX_DEPTH_COUNTED = 6;

/** What one build may still write beyond the length of the files that its skills are made of. */
export class Repeats {
  private left = MAX_REPEATED_CHARACTERS;

  haveRoomFor(source: Source, extent: Extent): boolean {
    return excessOf(source, extent) <= this.left;
  }

  /** Says whether there was room. The time is spent either way, so the room goes either way. */
  take(source: Source, extent: Extent): boolean {
    const left = this.left - excessOf(source, extent);
    this.left = Math.max(0, left);
    return left >= 0;
  }
}

function excessOf(source: Source, { characters, steps }: Extent): number {
  let excess = characters + steps * CHARACTERS_PER_STEP - FREE_REPEATED_CHARACTERS;
  if (excess > 0) for (const { length = 0 } of reachedFrom([source], MAX_DEPTH_COUNTED)) excess -= length;
  return Math.max(0, excess);
}
