import { MAX_RESOLVE_STEPS, MAX_RESOLVED_BYTES } from '../../../limits';
import { OutputTooLarge } from '../../../resolve/too-large';
import type { Piece, Rope } from './rope';

const CHARACTERS_PER_STEP = 256;

/** The budget for one job. Imports can multiply values and text, so whatever walks either pays for it here. */
export class Work {
  private rendered: Map<Rope, readonly Piece[]> | undefined;

  /** `maxLength` bounds each rendered text, not counting the placeholders in it. */
  constructor(
    public steps = 0,
    readonly maxLength = MAX_RESOLVED_BYTES,
  ) {}

  spend(steps: number): void {
    if ((this.steps += steps) > MAX_RESOLVE_STEPS) throw new OutputTooLarge();
  }

  spendOnText(length: number): void {
    this.spend(length / CHARACTERS_PER_STEP);
  }

  /** Accounts for pieces that join a text of `length` so far, and returns its new length. */
  grow(length: number, pieces: readonly Piece[]): number {
    this.spend(pieces.length);
    const total = pieces.reduce((sum, piece) => (piece.hole ? sum : sum + piece.text.length), length);
    if (total > this.maxLength) throw new OutputTooLarge();
    return total;
  }

  render(text: Rope | string): readonly Piece[] {
    if (typeof text === 'string') return text ? [{ text, kind: 'generated' }] : [];
    const rendered = (this.rendered ??= new Map<Rope, readonly Piece[]>());
    const pieces = rendered.get(text) ?? text.render(this);
    rendered.set(text, pieces);
    return pieces;
  }
}
