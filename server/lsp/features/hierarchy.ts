import { SymbolKind, type CallHierarchyItem, type Range } from 'vscode-languageserver';
import { skillAt, usesOf } from '../../../shared/graph/uses';
import { FILE_START } from '../../../shared/text/span';
import type { Source } from '../../../shared/workspace/source';
import type { Feature } from '../session';

/** The call hierarchy: includers are the callers, and includes the calls. */
export const hierarchy: Feature = (session) => {
  const { callHierarchy } = session.connection.languages;
  const itemOf = (source: Source): CallHierarchyItem => {
    const { uri, range } = session.locationOf(source, source.summary.nameSpan ?? FILE_START);
    const { name } = source.summary;
    return { name, kind: SymbolKind.Module, detail: source.label, uri, range, selectionRange: range };
  };
  const grouped = (calls: readonly (readonly [other: Source, range: Range])[]) => {
    const ranges = new Map<Source, Range[]>(calls.map(([other]) => [other, []]));
    for (const [other, range] of calls) ranges.get(other)?.push(range);
    return [...ranges];
  };

  callHierarchy.onPrepare((params) =>
    session.withCursor(params, (source, offset) => [itemOf(skillAt(source, offset)?.skill ?? source)]),
  );
  callHierarchy.onIncomingCalls(async ({ item }) => {
    await session.settledFor(item.uri);
    return session.withSource(item.uri, (source) =>
      grouped(usesOf(source).map(({ includer, link }) => [includer, includer.rangeOf(link.reference)])).map(
        ([includer, fromRanges]) => ({ from: itemOf(includer), fromRanges }),
      ),
    );
  });
  callHierarchy.onOutgoingCalls(({ item }) =>
    session.withSource(item.uri, (source) =>
      grouped(
        source.links.flatMap(({ target, reference }) => (target ? [[target, source.rangeOf(reference)]] : [])),
      ).map(([target, fromRanges]) => ({ to: itemOf(target), fromRanges })),
    ),
  );
  return { callHierarchyProvider: true };
};
