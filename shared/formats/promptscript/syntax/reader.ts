import { type Fault, quote } from '../../../diagnostics/fault';
import type { Span } from '../../../text/span';
import { Lexer, type Token } from './lexer';
import { decodeString } from './strings';
import type { Name, QuotedNode } from './tree';

export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  'meta inherit use as into extend true false null range enum string number boolean'.split(' '),
);

/** More than this is noise: the file is probably not PromptScript at all. */
const MAX_FAULTS = 50;

const AT_STATEMENT = /@\s*(?!(?:use|header)(?![\w-]))[A-Za-z_]/y;

export function syntaxFault({ start, end }: Span, message: string): Fault {
  return { code: 'syntax', severity: 'error', message, span: { start, end } };
}

/** What every rule of the grammar needs: taking tokens, reporting a mistake once, and finding where to go on. */
export class Reader extends Lexer {
  readonly faults: Fault[] = [];
  /** Counts mistakes, unreported ones too. */
  mistakes = 0;
  depth = 0;
  /** After a mistake, whatever else goes wrong before the next sound entry is put down to it. */
  private isRecovering = false;

  at(token: Token): boolean {
    return this.token === token;
  }

  atWord(word: string): boolean {
    return this.token === 'word' && this.end - this.start === word.length && this.text.startsWith(word, this.start);
  }

  atKey(): boolean {
    if (this.token !== 'word' && this.token !== 'string') return false;
    const next = this.peek();
    return next === ':' || next === '?' || next === '!';
  }

  /** At what can only stand at the top of a file, so that whatever is still open has lost its closing bracket. */
  atStatement(): boolean {
    if (this.token !== '@') return this.token === 'end';
    AT_STATEMENT.lastIndex = this.start;
    return this.indent === 0 && AT_STATEMENT.test(this.text);
  }

  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  expect(token: Token, what = `"${token}"`): boolean {
    if (this.accept(token)) return true;
    this.expected(what);
    return false;
  }

  name(): Name {
    const name = { text: this.slice(), start: this.start, end: this.end };
    this.advance();
    return name;
  }

  identifier(what: string): Name | undefined {
    if (this.token !== 'word') {
      this.expected(what);
      return undefined;
    }
    const name = this.name();
    if (RESERVED_WORDS.has(name.text))
      this.report(name, `${quote(name.text)} is a reserved word, so it cannot be ${what}.`);
    return name;
  }

  quoted(): QuotedNode {
    const { start, end, isUnclosed } = this;
    const kind = this.token === 'text' ? 'text' : 'string';
    const width = kind === 'text' ? 3 : 1;
    if (isUnclosed) {
      const quotes = this.text.slice(start, start + width);
      this.report({ start, end: start + width }, `This ${kind} is never closed. End it with ${quotes}.`);
    }
    this.advance();
    return { kind, start, end, inner: { start: start + width, end: isUnclosed ? end : end - width } };
  }

  quotedName(): Name {
    const { start, end, inner } = this.quoted();
    return { text: decodeString(this.text.slice(inner.start, inner.end)), start, end };
  }

  /** Something is missing after the last token. If its line ends there, the next line is not to blame. */
  expected(what: string): void {
    if (this.indent < 0 && this.token !== 'end') this.unexpected(what);
    else
      this.report({ start: Math.max(0, this.previousEnd - 1), end: this.previousEnd }, `Expected ${what} after this.`);
  }

  unexpected(what: string): void {
    const found = this.token === 'text' || this.token === 'string' ? `a ${this.token}` : quote(this.slice());
    const end = this.token === 'text' ? this.start + 3 : this.end;
    this.report({ start: this.start, end }, `Expected ${what}, but found ${found}.`);
  }

  unclosed(start: number, closer: Token): void {
    this.report({ start, end: start + 1 }, `This "${this.text.charAt(start)}" is never closed. Add "${closer}".`);
  }

  report(span: Span, message: string): void {
    if (!this.isRecovering && this.faults.length < MAX_FAULTS) this.faults.push(syntaxFault(span, message));
    this.isRecovering = true;
    this.mistakes++;
  }

  recovered(): void {
    this.isRecovering = false;
  }

  /** Skips one token, or a whole bracketed stretch. */
  skip(): void {
    let open = 0;
    do {
      if (this.token === '{' || this.token === '[') open++;
      else if (this.token === '}' || this.token === ']') open--;
      this.advance();
    } while (open > 0 && !this.atStatement());
  }
}
