import type { Segment } from './segment';

export type CountTokens = (text: string) => number;

const MAX_CACHED_CHARACTERS = 4 * 1024 * 1024;

/** Counts piece by piece, so that shared text is counted once and an edit costs only the piece that it changed. */
export class TokenCounter {
  private readonly counts = new Map<string, number>();
  private cachedCharacters = 0;

  constructor(private readonly countTokens: CountTokens) {}

  count(text: string): number {
    let count = this.counts.get(text);
    if (count === undefined) {
      if ((this.cachedCharacters += text.length) > MAX_CACHED_CHARACTERS) {
        this.counts.clear();
        this.cachedCharacters = text.length;
      }
      this.counts.set(text, (count = this.countTokens(text)));
    }
    return count;
  }

  countAll(segments: readonly Segment[]): number {
    return segments.reduce((sum, { text }) => sum + this.count(text), 0);
  }
}
