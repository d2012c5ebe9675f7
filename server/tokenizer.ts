// A bundle of its own: its tables take longer to load than most checks take to run.
import { countTokens as count } from 'gpt-tokenizer/encoding/o200k_base';

/** Merging takes the square of a word's length, so a very long one is counted in pieces. */
const PIECE = /[^]{1,1000}(?=\s|$)|[^]{1,200}/g;
/** Of a longer text only this much is counted, and the rest is taken to be like it. */
const SAMPLE_CHARACTERS = 100_000;
/** Text such as `<|endoftext|>` is ordinary text here. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

export function countTokens(text: string): number {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const tokens = (sample.match(PIECE) ?? []).reduce((sum, piece) => sum + count(piece, AS_PLAIN_TEXT), 0);
  return text.length > sample.length ? Math.round((tokens * text.length) / sample.length) : tokens;
}
