// A diagnostic links to its entry in the manual. Left alone, VS Code would open that as source text, at the top.
import { commands, type Disposable, Uri } from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { command } from './workbench';

const EXPLAIN = 'skillweave.explain';

export const manualLinks: Middleware = {
  handleDiagnostics(uri, diagnostics, next) {
    for (const { code } of diagnostics) {
      if (typeof code !== 'object') continue;
      code.target = Uri.from({ scheme: 'command', path: EXPLAIN, query: JSON.stringify([code.value]) });
    }
    next(uri, diagnostics);
  },
};

export function registerManual(extension: Uri): Disposable {
  const page = Uri.joinPath(extension, 'docs', 'diagnostics.md');
  return command(EXPLAIN, (code: string) =>
    commands.executeCommand('markdown.showPreviewToSide', page.with({ fragment: code })),
  );
}
