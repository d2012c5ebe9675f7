import type { DocumentLink, LocationLink } from 'vscode-languageserver';
import { linksAt } from '../../../shared/graph/uses';
import { FILE_START } from '../../../shared/text/span';
import type { Feature } from '../session';

/** From an include to its file: by Go to Definition, and as a link. */
export const definition: Feature = (session) => {
  session.connection.onDefinition((params) =>
    session.withCursor(params, (source, offset) => {
      const links = linksAt(source, offset).flatMap(({ reference, target }): LocationLink | [] => {
        if (!target) return [];
        const { uri, range } = session.locationOf(target, target.summary.nameSpan ?? FILE_START);
        const originSelectionRange = source.rangeOf(reference);
        return { originSelectionRange, targetUri: uri, targetRange: range, targetSelectionRange: range };
      });
      if (session.client.textDocument?.definition?.linkSupport) return links;
      return links.map(({ targetUri, targetRange }) => ({ uri: targetUri, range: targetRange }));
    }),
  );

  session.connection.onDocumentLinks(({ textDocument }) =>
    session.withSource(textDocument.uri, (source) =>
      source.links.flatMap(({ reference, target }, index): DocumentLink | [] =>
        target && source.links[index - 1]?.reference !== reference
          ? { range: source.rangeOf(reference), target: session.uriOf(target) }
          : [],
      ),
    ),
  );
  return { definitionProvider: true, documentLinkProvider: {} };
};
