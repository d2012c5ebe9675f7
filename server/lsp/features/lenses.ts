import { Position, Range, type CodeLens, type Command, type InlayHint } from 'vscode-languageserver';
import { includersOf } from '../../../shared/graph/uses';
import { CLIENT_COMMANDS, SERVER_COMMANDS } from '../../../shared/protocol';
import { contributionsTo } from '../../../shared/resolve/cost';
import { resolveEach } from '../../../shared/resolve/resolve';
import { touches } from '../../../shared/text/span';
import type { Source } from '../../../shared/workspace/source';
import type { Feature } from '../session';

const TOP = Position.create(0, 0);

export function approximateTokens(count: number): string {
  return `~${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} token${count === 1 ? '' : 's'}`;
}

/** What a skill costs and who uses it, above the file; and what each include costs, beside it. */
export const lenses: Feature = (session) => {
  const { connection, isOwnClient } = session;
  const show = isOwnClient ? CLIENT_COMMANDS.openPreview : SERVER_COMMANDS.showResolved;

  connection.onCodeLens(({ textDocument: { uri } }) =>
    session.withSource(uri, (source, { tokens }) => {
      if (source.summary.role !== 'skill') return undefined;
      const resolutions = resolveEach(source);
      const costs = resolutions.map((resolution): Command => {
        const cost = resolution.refused
          ? 'Does not resolve'
          : `${approximateTokens(tokens.countAll(resolution.whole ?? resolution.segments))} resolved`;
        const { skill } = resolution;
        if (skill === undefined || resolutions.length === 1) return { title: cost, command: show, arguments: [uri] };
        return { title: `${withoutIcons(skill)}: ${cost}`, command: show, arguments: [uri, skill] };
      });
      const commands: Command[] = [
        { title: 'Preview', command: show, arguments: [uri] },
        {
          title: `Used by ${[...includersOf(source)].length}`,
          command: isOwnClient ? CLIENT_COMMANDS.showIncluders : '',
          arguments: [uri, TOP],
        },
        ...costs,
      ];
      return commands.map((command): CodeLens => ({ range: Range.create(TOP, TOP), command }));
    }),
  );

  connection.languages.inlayHint.on(({ textDocument, range }) =>
    session.withSource(textDocument.uri, (source, { tokens }) => {
      const visible = { start: source.offsetAt(range.start), end: source.offsetAt(range.end) };
      const links = source.links.filter(({ reference, target }) => target && touches(visible, reference.end));
      if (links.length === 0) return [];
      const contributions = contributionsTo(source);
      const costs = new Map<number, number>();
      for (const link of links) {
        const segments = contributions.get(link)?.filter(({ kind }) => kind !== 'skipped');
        const offset = hintOffset(source, link.reference.end);
        if (segments?.length) costs.set(offset, (costs.get(offset) ?? 0) + tokens.countAll(segments));
      }
      return [...costs].map(([offset, count]): InlayHint => ({
        position: source.rangeOf({ start: offset, end: offset }).end,
        label: approximateTokens(count),
        paddingLeft: true,
      }));
    }),
  );
  return { codeLensProvider: {}, inlayHintProvider: true };
};

/** After a closing quote; and where arguments follow, at the end of the line, so as not to part them from their path. */
function hintOffset(source: Source, end: number): number {
  const rest = /["']|\(.*/y;
  rest.lastIndex = end;
  return rest.test(source.text()) ? rest.lastIndex : end;
}

/** In a lens, VS Code draws `$(name)` as an icon. */
function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200B(');
}
