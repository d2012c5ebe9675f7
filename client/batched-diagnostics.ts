import { type Diagnostic, type DiagnosticCollection, type Uri, workspace } from 'vscode';

/** VS Code drops what comes after the first 1,100 diagnostics of one call. */
const BATCH_SIZE = 1000;
const PAUSE_MILLISECONDS = 200;

/**
 * One edit of a shared skill can change the diagnostics of thousands of files. Sent one by one, they queue up on the
 * way to the window, ahead of all that the user does next. So closed files go in batches, and only at their latest.
 */
export class BatchedDiagnostics {
  private readonly waiting = new Map<string, [Uri, Diagnostic[]]>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly collection: () => DiagnosticCollection | undefined) {}

  set(uri: Uri, diagnostics: Diagnostic[]): void {
    const key = uri.toString();
    if (workspace.textDocuments.some((document) => document.uri.toString() === key)) {
      this.waiting.delete(key);
      this.collection()?.set(uri, diagnostics);
    } else {
      this.waiting.set(key, [uri, diagnostics]);
      this.schedule();
    }
  }

  /** For when the server stops: the next one does not know what it reported, and could never take that back. */
  discardWaiting(): void {
    this.waiting.clear();
  }

  private schedule(): void {
    if (this.waiting.size > 0) this.timer ??= setTimeout(() => this.sendBatch(), PAUSE_MILLISECONDS);
  }

  private sendBatch(): void {
    const batch: [Uri, Diagnostic[]][] = [];
    let size = 0;
    for (const [key, entry] of this.waiting) {
      if (size >= BATCH_SIZE) break;
      this.waiting.delete(key);
      batch.push(entry);
      size += Math.max(1, entry[1].length);
    }
    if (batch.length > 0) this.collection()?.set(batch);
    this.timer = undefined;
    this.schedule();
  }
}
