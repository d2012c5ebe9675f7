// What `check` and `resolve` give to programs: lines and columns count from 1, and files from a folder, by default the current one.
import type { Range } from 'vscode-languageserver-types';
import type { Diagnostic } from '../shared/diagnostics/diagnostic';
import type { Composition } from '../shared/formats/format';
import { textOf } from '../shared/resolve/segment';
import type { Finding, Place, ResolvedText } from './public';
import { displayPath } from './targets';

export function placeOf(file: string, { start, end }: Range): Place {
  return {
    file,
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function findingsOf(
  { path, diagnostics }: { path: string; diagnostics: readonly Diagnostic[] },
  from?: string,
): Finding[] {
  const file = displayPath(path, from);
  return diagnostics.map(({ range, severity, code, message }) => ({
    ...placeOf(file, range),
    severity,
    code,
    message,
  }));
}

export function resolvedTextOf({ segments, properties }: Composition, from?: string): ResolvedText {
  return {
    text: textOf(segments),
    properties,
    segments: segments.map(({ kind, text, origin }) => ({
      kind,
      text,
      ...(origin && placeOf(displayPath(origin.source.path, from), origin.source.rangeOf(origin))),
    })),
  };
}
