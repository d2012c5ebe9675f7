import type { Position, Range } from 'vscode-languageserver-types';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Span } from './span';

/** Converts between offsets in one text and LSP's zero-based lines and UTF-16 columns. */
export class Lines {
  private readonly document: TextDocument;

  constructor(text: string) {
    this.document = TextDocument.create('', '', 0, text);
  }

  positionAt(offset: number): Position {
    return this.document.positionAt(offset);
  }

  offsetAt(position: Position): number {
    return this.document.offsetAt(position);
  }

  rangeOf(span: Span): Range {
    return { start: this.positionAt(span.start), end: this.positionAt(span.end) };
  }
}
