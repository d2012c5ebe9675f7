import type { Range } from 'vscode-languageserver-types';
import type { Resolution } from '../resolve/resolve';
import type { Source } from '../workspace/source';
import type { Code, PlacedFault, Severity } from './fault';

/** A fault as users get it: with lines and columns, and the severity that they configured. */
export interface Diagnostic {
  readonly code: Code;
  readonly severity: Severity;
  readonly message: string;
  readonly range: Range;
  readonly related?: readonly { readonly path: string; readonly range: Range; readonly message: string }[];
}

/** Nothing for a code that is turned off. */
export function diagnosticOf(fault: PlacedFault): Diagnostic | undefined {
  const severity = fault.source.config.severity.get(fault.code) ?? fault.severity;
  return severity === 'off' ? undefined : { ...positioned(fault), severity };
}

/** The errors and warnings that resolving met. Turning a code off does not make a file resolve, so a refusal keeps its errors. */
export function diagnosticsOfOutcome({ refused, faults }: Resolution): { source: Source; diagnostic: Diagnostic }[] {
  return faults.flatMap((fault) => {
    if (fault.severity === 'info') return [];
    const diagnostic = refused && fault.severity === 'error' ? positioned(fault) : diagnosticOf(fault);
    return diagnostic ? { source: fault.source, diagnostic } : [];
  });
}

function positioned({ code, severity, message, source, span, related }: PlacedFault): Diagnostic {
  return {
    code,
    severity,
    message,
    range: source.rangeOf(span),
    related: related?.map(({ source, span, message }) => ({ path: source.path, range: source.rangeOf(span), message })),
  };
}

export function byPosition(a: Diagnostic, b: Diagnostic): number {
  return a.range.start.line - b.range.start.line || a.range.start.character - b.range.start.character;
}
