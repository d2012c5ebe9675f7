import { CodeLens, Disposable, languages, Range, Uri, window, workspace } from 'vscode';
import { type Server, SOURCE_FILES } from './server';
import { literal, withIcon } from './wording';
import { command } from './workbench';

const OPEN_SOURCE = 'skillweave.openSource';

/** An edit to a built skill belongs in its source, so the first line of one leads there. */
export function registerGeneratedFiles(server: Server): Disposable {
  return Disposable.from(
    command(OPEN_SOURCE, (source: Uri) => window.showTextDocument(source)),
    languages.registerCodeLensProvider(SOURCE_FILES, {
      onDidChangeCodeLenses: server.onDidChange,
      async provideCodeLenses({ uri }) {
        const file = await server.describe(uri);
        if (file?.kind !== 'output') return [];
        const source = Uri.parse(file.sourceUri);
        const title = withIcon(
          'go-to-file',
          `Generated file: edit ${literal(workspace.asRelativePath(source))} instead`,
        );
        return [new CodeLens(new Range(0, 0, 0, 0), { title, command: OPEN_SOURCE, arguments: [source] })];
      },
    }),
  );
}
