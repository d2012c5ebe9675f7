// What `check` and `resolve` give to programs: lines and columns count from 1, and files from the current folder.
import type { Range } from 'vscode-languageserver-types';
import type { Diagnostic } from '../shared/diagnostics/diagnostic';
import type { Code, Severity } from '../shared/diagnostics/fault';
import type { Composition } from '../shared/formats/format';
import { textOf, type Segment } from '../shared/resolve/segment';
import { displayPath } from './targets';

export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Finding extends Place {
  severity: Severity;
  code: Code;
  message: string;
}

export interface ResolvedText {
  text: string;
  properties: Record<string, unknown>;
  /** Joined, these are `text`. Each has the place that it came from, unless it is generated. */
  segments: ({ kind: Segment['kind']; text: string } & Partial<Place>)[];
}

export function placeOf(file: string, { start, end }: Range): Place {
  return {
    file,
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function findingsOf({ path, diagnostics }: { path: string; diagnostics: readonly Diagnostic[] }): Finding[] {
  const file = displayPath(path);
  return diagnostics.map(({ range, severity, code, message }) => ({
    ...placeOf(file, range),
    severity,
    code,
    message,
  }));
}

export function resolvedTextOf({ segments, properties }: Composition): ResolvedText {
  return {
    text: textOf(segments),
    properties,
    segments: segments.map(({ kind, text, origin }) => ({
      kind,
      text,
      ...(origin && placeOf(displayPath(origin.source.path), origin.source.rangeOf(origin))),
    })),
  };
}
