import { SymbolKind, type DocumentSymbol, type SymbolInformation } from 'vscode-languageserver';
import type { OutlineItem } from '../../../shared/formats/authoring';
import { bestMatches } from '../../../shared/text/matching';
import { FILE_START } from '../../../shared/text/span';
import type { Source } from '../../../shared/workspace/source';
import type { Feature } from '../session';

const KINDS = {
  block: SymbolKind.Namespace,
  skill: SymbolKind.Module,
  field: SymbolKind.Property,
  include: SymbolKind.Package,
};
/** Many small projects can each have a skill of the same name. */
const MAX_SYMBOLS = 200;

/** Skills by name, and the outline of a file. */
export const symbols: Feature = (session) => {
  session.connection.onWorkspaceSymbol(async ({ query }) => {
    await session.pump.settled();
    const workspace = session.workspaces.ofFolders;
    return workspace?.consistently(() => {
      const { catalog, tree } = workspace.index;
      return bestMatches(
        query,
        () => catalog.allNames(),
        () => true,
      )
        .matches.flatMap((name) => [...catalog.named(name)])
        .filter((source) => source.summary.role === 'skill' && (source.file.owner ?? source) === source)
        .slice(0, MAX_SYMBOLS)
        .map((source): SymbolInformation => ({
          name: source.summary.name,
          kind: SymbolKind.Module,
          containerName: tree.label(source.format.projectOf(source)),
          location: session.locationOf(source, source.summary.nameSpan ?? FILE_START),
        }));
    });
  });

  session.connection.onDocumentSymbol(({ textDocument }) =>
    session.withSource(textDocument.uri, (source) => {
      const outline = source.format.authoring.outline?.(source).map((item) => symbolOf(source, item));
      const takesTree = session.client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
      return takesTree ? outline : outline && flattened(outline, textDocument.uri);
    }),
  );
  return { workspaceSymbolProvider: true, documentSymbolProvider: true };
};

function symbolOf(source: Source, { name, kind, span, nameSpan, children }: OutlineItem): DocumentSymbol {
  return {
    // VS Code drops a whole outline for one symbol without a name.
    name: name.trim() || '""',
    kind: KINDS[kind],
    range: source.rangeOf(span),
    selectionRange: source.rangeOf(nameSpan),
    children: children.map((child) => symbolOf(source, child)),
  };
}

function flattened(symbols: readonly DocumentSymbol[], uri: string, containerName?: string): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, containerName, location: { uri, range } },
    ...flattened(children, uri, name),
  ]);
}
