import { placeholdersIn } from '../../../resolve/placeholders';
import { type Span, trimSpan } from '../../../text/span';
import { keep, MAX_KEPT_LENGTH } from '../keep';
import { NONE, type Script } from '../summary';
import { decodeString, dedent, withLineFeeds } from '../syntax/strings';
import { type Hole, maxBytesOf, type Piece, Rope, type Text } from './rope';
import type { Work } from './work';

/** The file that a literal stands in. Summarising knows only the text, so `derive` fills this in. */
export interface Home {
  source: Script | undefined;
}

export const PLACEHOLDER = /\{\{([A-Za-z_]\w*)\}\}/g;

/** `word` and `markdown` are taken as written. A `placeholder` is an unquoted `{{name}}`. */
type Style = 'string' | 'text' | 'word' | 'markdown' | 'placeholder';

const READERS: Record<Style, (raw: string) => string> = {
  string: decodeString,
  text: dedent,
  word: (raw) => raw,
  markdown: withLineFeeds,
  placeholder: (raw) => raw,
};

/** A text as it stands in a file. */
export class Literal extends Rope {
  readonly depth = 0;
  readonly start: number;
  readonly end: number;
  readonly maxBytes: number;
  readonly isSolid: boolean;
  readonly holes: readonly Hole[];
  /** The value, where it is kept. */
  readonly value: string | undefined;

  /** `value` is given where it does not follow from the style. */
  constructor(
    private readonly home: Home,
    file: string,
    span: Span,
    readonly style: Style,
    value?: string,
  ) {
    super();
    this.start = span.start;
    this.end = span.end;
    const raw = file.slice(span.start, span.end);
    const isKept = style !== 'text' && raw.length <= MAX_KEPT_LENGTH;
    this.value = value ?? (isKept ? keep(READERS[style](raw)) : undefined);
    const content = this.value ?? (style === 'text' ? raw.trim() : raw);
    this.maxBytes = content.length > MAX_KEPT_LENGTH ? Buffer.byteLength(content) : maxBytesOf(content);
    this.holes = content.includes('{{') ? this.findHoles(raw) : NONE;
    this.isSolid = this.holes.reduce((left, { name }) => left - `{{${name}}}`.length, content.length) > 0;
  }

  get minBytes(): number {
    return this.value?.length ?? 0;
  }

  get maxHoles(): number {
    return this.holes.length;
  }

  get isProse(): boolean {
    return this.style === 'text';
  }

  openUp(holes: Hole[]): readonly Text[] {
    for (const hole of this.holes) holes.push(hole);
    return NONE;
  }

  readFrom(file: string): string {
    return this.value ?? READERS[this.style](file.slice(this.start, this.end));
  }

  render(work: Work): readonly Piece[] {
    const { source } = this.home;
    if (!source) throw new Error('A text is rendered before its file is analysed.');
    work.spendOnText(this.end - this.start);
    const value = this.value ?? this.readFrom(source.text());
    const span = this.style === 'text' ? trimSpan(source.text(), this.start, this.end) : this;
    const pieces: Piece[] = [];
    // Splitting at a pattern with a group gives texts and placeholders' names in turn.
    for (const [index, part] of value.split(PLACEHOLDER).entries()) {
      const hole = this.holes[index >> 1];
      if (index % 2 === 1) {
        const { start, end } = hole ?? span;
        pieces.push({ text: `{{${part}}}`, kind: 'source', origin: { source, start, end }, hole: part });
        continue;
      }
      const origin = { source, start: this.holes[(index >> 1) - 1]?.end ?? span.start, end: hole?.start ?? span.end };
      // The lines of a string mostly come from escapes, and so do not match those of the file.
      const lines = this.style === 'string' ? part.split(/(?<=\n)/) : [part];
      for (const text of lines) if (text) pieces.push({ text, kind: 'source', origin });
    }
    return pieces;
  }

  private findHoles(raw: string): readonly Hole[] {
    const { home, start, end } = this;
    if (this.style === 'placeholder') return [{ name: this.value?.slice(2, -2) ?? '', start, end, home }];
    return placeholdersIn(raw, { start: 0, end: raw.length }, PLACEHOLDER).map((found) => ({
      name: found.name,
      start: start + found.start,
      end: start + found.end,
      home,
    }));
  }
}
