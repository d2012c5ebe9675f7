import type { Link } from '../formats/format';
import type { Span } from '../text/span';
import type { Source } from '../workspace/source';

/** One piece of a resolved text. */
export interface Segment {
  readonly text: string;
  /**
   * - `source`: the origin's text, line for line, though line ends and indentation may differ.
   * - `value`: stands in for the placeholder at the origin.
   * - `skipped`: the comment left for the include at the origin.
   * - `generated`: a separator or heading.
   */
  readonly kind: 'source' | 'value' | 'skipped' | 'generated';
  readonly origin?: Origin;
  /** The include of the top file through which this piece arrived. */
  readonly via?: Link;
}

export interface Origin extends Span {
  readonly source: Source;
}

export const BLANK_LINE: Segment = { text: '\n\n', kind: 'generated' };

export function generated(text: string): Segment {
  return { text, kind: 'generated' };
}

export function textOf(segments: readonly Segment[]): string {
  return segments.map((segment) => segment.text).join('');
}

export const SEPARATOR_LENGTH = BLANK_LINE.text.length;
