// The manual, as packed with the extension.
import { commands, type Diagnostic, Disposable, Uri } from 'vscode';
import { command } from './workbench';

const EXPLAIN = 'skillweave.explain';

/** A diagnostic links to its entry. Left alone, VS Code would open that as source text, at the top. */
export function linkedToManual(diagnostics: Diagnostic[]): Diagnostic[] {
  for (const { code } of diagnostics) {
    if (typeof code !== 'object') continue;
    code.target = Uri.from({ scheme: 'command', path: EXPLAIN, query: JSON.stringify([code.value]) });
  }
  return diagnostics;
}

export function registerManual(extension: Uri): Disposable {
  const page = (name: string) => Uri.joinPath(extension, 'docs', name);
  return Disposable.from(
    command('skillweave.openManual', () => commands.executeCommand('markdown.showPreview', page('editor.md'))),
    command(EXPLAIN, (code: string) =>
      commands.executeCommand('markdown.showPreviewToSide', page('diagnostics.md').with({ fragment: code })),
    ),
  );
}
