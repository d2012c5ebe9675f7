import type { Diagnostic } from '../diagnostics/diagnostic';

/** Something that `build` has to say of a file. Its own errors mean that something is left undone. */
export type Problem =
  | { readonly path: string; readonly diagnostic: Diagnostic }
  | { readonly path: string; readonly severity: 'error' | 'warning'; readonly message: string };

/** Keeps each problem once, however many skills meet it. */
export class Problems {
  private readonly found = new Map<string, Problem>();
  hasFailed = false;

  get all(): Problem[] {
    return [...this.found.values()];
  }

  fault(path: string, diagnostic: Diagnostic): void {
    const { range, code, message } = diagnostic;
    this.found.set(`${path} ${range.start.line} ${range.start.character} ${code} ${message}`, { path, diagnostic });
  }

  fail(path: string, message: string): void {
    this.hasFailed = true;
    this.found.set(`${path} ${message}`, { path, severity: 'error', message });
  }

  warn(path: string, message: string): void {
    this.found.set(`${path} ${message}`, { path, severity: 'warning', message });
  }
}
