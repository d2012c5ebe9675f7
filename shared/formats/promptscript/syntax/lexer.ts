type Punctuation = '@' | '{' | '}' | '[' | ']' | '(' | ')' | ':' | ',' | '=' | '?' | '!' | '.' | '..' | '-';

/** A `word` may be reserved; the parser tells. Braces come singly, so that `}}` can close two of them. */
export type Token = Punctuation | 'word' | 'string' | 'text' | 'number' | 'path' | 'env' | 'invalid' | 'end';

const TAIL = String.raw`(?:@[A-Za-z_][\w-]*/[\w/.-]*(?=@))?(?:@[A-Za-z0-9^~./-]+)?`;
const REGISTRY_PATH = new RegExp(String.raw`@[A-Za-z_][\w-]*/[\w/.-]*${TAIL}`, 'y');
const REMOTE_PATH = new RegExp(
  String.raw`(?:git@[A-Za-z0-9.-]+:[\w.-]+|[A-Za-z][A-Za-z0-9-]*\.[A-Za-z]{2,})/[\w/.-]+${TAIL}`,
  'y',
);
const RELATIVE_PATH = /\.\.?\/[\w/.-]+/y;
const NUMBER = /-?\d+(?:\.\d+)?/y;
const ENV_OPENING = /\$\{[A-Za-z_]\w*(?=\}|:-)/y;
const CLOSING_LINE = /(?:\r\n?|\n)([ \t]*)\}/g;

const [TAB, LINE_FEED, RETURN, SPACE, QUOTE, HASH, DOLLAR, APOSTROPHE] = [9, 10, 13, 32, 34, 35, 36, 39];
const [HYPHEN, DOT, SLASH, AT, BACKSLASH, BYTE_ORDER_MARK] = [45, 46, 47, 64, 92, 0xfeff];

const PUNCTUATION: (Punctuation | undefined)[] = Array.from({ length: 128 });
for (const mark of ['@', '{', '}', '[', ']', '(', ')', ':', ',', '=', '?', '!', '.', '-'] as const) {
  PUNCTUATION[mark.charCodeAt(0)] = mark;
}

const isDigit = (code: number) => code >= 48 && code <= 57;
const endsLine = (code: number) => code === LINE_FEED || code === RETURN;
const startsWord = (code: number) => (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;

/** Stands on one token at a time, and allocates nothing for it. */
export class Lexer {
  token: Token = 'end';
  start = 0;
  end = 0;
  previousEnd = 0;
  /** How far the token is indented, or -1 where it is not the first of its line. */
  indent = -1;
  /** How far the token's line is indented. */
  lineIndent = 0;
  /** Set on a string or text whose closing quotes are missing. */
  isUnclosed = false;

  private readonly lastBrace: number;

  /**
   * A missing quote turns the rest of a file inside out. When `isWary`, a string ends with its line, and a text at a
   * brace that is indented less than its opening.
   */
  constructor(
    readonly text: string,
    public isWary: boolean,
  ) {
    this.lastBrace = text.lastIndexOf('}');
    if (text.charCodeAt(0) === BYTE_ORDER_MARK) this.end = 1;
    this.advance();
  }

  advance(): void {
    const from = this.end;
    const start = this.skipBlanks(from);
    let lineStart = start;
    while (lineStart > from && !endsLine(this.text.charCodeAt(lineStart - 1))) lineStart--;
    this.indent = lineStart > from || this.token === 'end' ? start - lineStart : -1;
    if (this.indent >= 0) this.lineIndent = this.indent;
    this.previousEnd = from;
    this.start = start;
    this.isUnclosed = false;
    this.token = this.scan(start);
  }

  /** The first character after this token. */
  peek(): string {
    return this.text.charAt(this.skipBlanks(this.end));
  }

  slice(): string {
    return this.text.slice(this.start, this.end);
  }

  private skipBlanks(from: number): number {
    const { text } = this;
    let at = from;
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (code === SPACE || code === LINE_FEED || code === TAB || code === RETURN) at++;
      else if (code === HASH) at = this.endOfLine(at);
      else break;
    }
    return at;
  }

  private endOfLine(from: number): number {
    const { text } = this;
    let at = from;
    while (at < text.length && !endsLine(text.charCodeAt(at))) at++;
    return at;
  }

  private scan(start: number): Token {
    const { text } = this;
    if (start >= text.length) return this.take('end', text.length);
    const code = text.charCodeAt(start);
    if (startsWord(code)) {
      const end = this.endOfWord(start);
      const mayBePath = text.charCodeAt(end) === DOT || text.charCodeAt(end) === AT;
      return mayBePath && this.matches(REMOTE_PATH) ? 'path' : this.take('word', end);
    }
    if (code === QUOTE && text.startsWith('"""', start)) return this.scanText(start + 3);
    if (code === QUOTE || code === APOSTROPHE) return this.scanString(code);
    if (code === AT && text.charCodeAt(this.endOfWord(start + 1)) === SLASH && this.matches(REGISTRY_PATH))
      return 'path';
    if (code === DOT && this.matches(RELATIVE_PATH)) return 'path';
    if (code === DOT && text.charCodeAt(start + 1) === DOT) return this.take('..', start + 2);
    if ((isDigit(code) || code === HYPHEN) && this.matches(NUMBER)) return 'number';
    if (code === DOLLAR && start < this.lastBrace && this.matches(ENV_OPENING)) {
      return this.take('env', text.indexOf('}', this.end) + 1);
    }
    const mark = PUNCTUATION[code];
    return mark ? this.take(mark, start + 1) : this.take('invalid', start + (code >= 0xd800 && code < 0xdc00 ? 2 : 1));
  }

  private endOfWord(from: number): number {
    for (let at = from; ; at++) {
      const code = this.text.charCodeAt(at);
      if (!startsWord(code) && !isDigit(code) && code !== HYPHEN) return at;
    }
  }

  private scanString(quote: number): Token {
    const { text } = this;
    for (let at = this.start + 1; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === quote) return this.take('string', at + 1);
      if (this.isWary && endsLine(code)) break;
      if (code === BACKSLASH) at += text.startsWith('\r\n', at + 1) ? 2 : 1;
    }
    // No later string may search to the end of the file again.
    this.isWary = this.isUnclosed = true;
    return this.take('string', this.endOfLine(this.start));
  }

  private scanText(from: number): Token {
    const { text } = this;
    const close = text.indexOf('"""', from);
    if (this.isWary || close < 0) {
      for (const line of text.slice(from, close < 0 ? undefined : close).matchAll(CLOSING_LINE)) {
        if ((line[1]?.length ?? 0) >= this.lineIndent) continue;
        this.isUnclosed = true;
        return this.take('text', from + line.index);
      }
    }
    this.isUnclosed = close < 0;
    return this.take('text', close < 0 ? text.length : close + 3);
  }

  private matches(pattern: RegExp): boolean {
    pattern.lastIndex = this.start;
    if (!pattern.test(this.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }

  private take(token: Token, end: number): Token {
    this.end = Math.min(end, this.text.length);
    return token;
  }
}

/** Whether the whole of `written` reads as one token of this kind. */
export function isToken(written: string, token: Token): boolean {
  const lexer = new Lexer(written, false);
  return lexer.token === token && lexer.start === 0 && lexer.end === written.length;
}
