// Texts are composed without being read. A rope knows enough for checking, and reads its files only when rendered.
import type { Placeholder } from '../../../resolve/placeholders';
import { BLANK_LINE, type Segment, textOf } from '../../../resolve/segment';
import { OutputTooLarge } from '../../../resolve/too-large';
import type { Phase } from './compose';
import type { Home } from './literal';
import type { Work } from './work';

/** A plain string is text of our own making. */
export type Text = Rope | string;

export interface Hole extends Placeholder {
  readonly home: Home;
}

export interface Piece extends Segment {
  /** Set where the piece is a placeholder that can still be filled. */
  readonly hole?: string;
  /** The outermost phase that holds the piece. */
  readonly phase?: Phase;
}

/** Rendering recurses, so ropes may nest only so far. */
const MAX_DEPTH = 1000;
const MAX_BYTES_PER_CHARACTER = 3;
/** JSON spells a control character as `\u0000`. */
const MAX_ESCAPED_BYTES = 6;

export abstract class Rope {
  /** The text has at most this many UTF-8 bytes. */
  abstract readonly maxBytes: number;
  /** And at least this many. */
  abstract readonly minBytes: number;
  /** At most this many placeholders stand in it; none if this is 0. */
  abstract readonly maxHoles: number;
  /** Whether anything but placeholders stands in it. */
  abstract readonly isSolid: boolean;
  abstract readonly depth: number;
  /** Whether it was written in triple quotes. */
  abstract readonly isProse: boolean;
  /** Adds its own placeholders to `holes`, and returns the texts that hold the others. */
  abstract openUp(holes: Hole[]): readonly Text[];
  abstract render(work: Work): readonly Piece[];
}

export const maxBytesOf = (text: Text) =>
  typeof text === 'string' ? text.length * MAX_BYTES_PER_CHARACTER : text.maxBytes;
export const isEmpty = (text: Text) => (typeof text === 'string' ? text === '' : !text.isSolid && text.maxHoles === 0);

/** Each placeholder that stands in a text, once. */
export function holesOf(text: Rope, work: Work): Hole[] {
  const holes: Hole[] = [];
  const ropes = new Set([text]);
  for (const rope of ropes) {
    const parts = rope.openUp(holes);
    work.spend(parts.length);
    for (const part of parts) if (typeof part !== 'string' && part.maxHoles > 0) ropes.add(part);
  }
  work.spend(holes.length);
  return holes;
}

/** Its parts, one after the other. */
export class Joined extends Rope {
  maxBytes = 0;
  minBytes = 0;
  maxHoles = 0;
  isSolid = false;
  depth = 0;
  isProse = false;

  constructor(
    protected readonly parts: readonly Text[],
    private readonly phase?: Phase,
  ) {
    super();
    for (const part of parts) {
      this.maxBytes += maxBytesOf(part);
      this.minBytes += typeof part === 'string' ? part.length : part.minBytes;
      this.isSolid ||= typeof part === 'string' ? part !== '' : part.isSolid;
      if (typeof part === 'string') continue;
      this.maxHoles += part.maxHoles;
      this.isProse ||= part.isProse;
      this.depth = Math.max(this.depth, part.depth + 1);
    }
    if (this.depth > MAX_DEPTH) throw new OutputTooLarge();
  }

  openUp(): readonly Text[] {
    return this.parts;
  }

  render(work: Work): readonly Piece[] {
    const { phase } = this;
    const pieces = concatenate(this.parts, (part) => work.render(part), work);
    return phase ? pieces.map((piece) => ({ ...piece, phase })) : pieces;
  }
}

function concatenate<T>(items: readonly T[], piecesOf: (item: T) => readonly Piece[], work: Work): Piece[] {
  const all: Piece[] = [];
  let length = 0;
  for (const item of items) {
    const pieces = piecesOf(item);
    length = work.grow(length, pieces);
    for (const piece of pieces) all.push(piece);
  }
  return all;
}

/** The texts that are not empty, with a separator between them. */
export function join(texts: readonly Text[], separator: string): Text {
  const parts: Text[] = [];
  for (const text of texts) {
    if (isEmpty(text)) continue;
    if (parts.length > 0) parts.push(separator);
    parts.push(text);
  }
  return parts.length > 1 ? new Joined(parts.slice()) : (parts[0] ?? '');
}

/** Texts with blank lines between them, except that of two where one contains the other, only that one stays. */
export class Merged extends Joined {
  constructor(parts: readonly Text[]) {
    super(parts);
    this.maxBytes += BLANK_LINE.text.length * parts.length;
    this.minBytes = 0;
  }

  override render(work: Work): readonly Piece[] {
    let kept: (readonly Piece[])[] = [];
    let whole = '';
    for (const part of this.parts.toReversed()) {
      const pieces = work.render(part);
      work.grow(0, pieces);
      const text = textOf(pieces);
      work.spendOnText(whole.length + text.length);
      if (whole.includes(text)) continue;
      const replaces = text.includes(whole);
      whole = replaces ? text : text + BLANK_LINE.text + whole;
      if (replaces) kept = [pieces];
      else kept.push([BLANK_LINE], pieces);
    }
    return concatenate(kept.toReversed(), (pieces) => pieces, work);
  }
}

/** A text as it stands within a JSON string. */
export class Escaped extends Joined {
  constructor(text: Text) {
    super([text]);
    this.maxBytes *= MAX_ESCAPED_BYTES;
  }

  override render(work: Work): readonly Piece[] {
    return super.render(work).map((piece) => ({ ...piece, text: JSON.stringify(piece.text).slice(1, -1) }));
  }
}

/** A text with values in place of its placeholders. Those that have none stay as they are written, for good. */
export class Filled extends Joined {
  constructor(
    private readonly template: Rope,
    private readonly values: ReadonlyMap<string, Text>,
    hasUnfilled: boolean,
  ) {
    super([template, ...values.values()]);
    const bytes = [...values.values()].reduce((most, value) => Math.max(most, maxBytesOf(value)), 0);
    const holes = [...values.values()].reduce(
      (most, value) => Math.max(most, value instanceof Rope ? value.maxHoles : 0),
      0,
    );
    // Past this many the exact figure no longer matters, and a product with infinity could be no number.
    const count = Math.min(template.maxHoles, Number.MAX_SAFE_INTEGER);
    this.maxBytes = template.maxBytes + count * bytes;
    this.minBytes = 0;
    this.maxHoles = count * holes;
    this.isSolid ||= hasUnfilled;
    this.isProse = template.isProse;
  }

  override openUp(): readonly Text[] {
    return this.parts.slice(1);
  }

  override render(work: Work): readonly Piece[] {
    return concatenate(work.render(this.template), (piece) => this.fill(piece, work), work);
  }

  private fill(piece: Piece, work: Work): readonly Piece[] {
    if (piece.hole === undefined) return [piece];
    const value = this.values.get(piece.hole);
    if (value === undefined) return [{ ...piece, hole: undefined }];
    const { origin, phase } = piece;
    return work
      .render(value)
      .map((part) => (part.hole ? { ...part, phase } : { text: part.text, kind: 'value', origin, phase }));
  }
}
