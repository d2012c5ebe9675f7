import { MarkupKind } from 'vscode-languageserver';
import type { Link } from '../../../shared/formats/format';
import { linksAt } from '../../../shared/graph/uses';
import { contributionOf } from '../../../shared/resolve/cost';
import { textOf } from '../../../shared/resolve/segment';
import type { TokenCounter } from '../../../shared/resolve/tokens';
import type { Source } from '../../../shared/workspace/source';
import { markupOf, type Block } from '../markup';
import type { Feature } from '../session';
import { approximateTokens } from './lenses';

const MAX_LINES = 8;
const MAX_CHARACTERS = 600;

export const hover: Feature = (session) => {
  const isMarkdown = session.client.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) ?? false;
  session.connection.onHover((params) =>
    session.withCursor(params, (source, offset, { tokens }) => {
      const [link] = linksAt(source, offset);
      if (link?.target) {
        const contents = markupOf(aboutInclude(source, link, link.target, tokens), isMarkdown);
        return { contents, range: source.rangeOf(link.reference) };
      }
      const explanation = source.format.authoring.explain(source, offset);
      if (!explanation) return undefined;
      const { title, text, span } = explanation;
      return { contents: markupOf([{ title }, { text }], isMarkdown), range: source.rangeOf(span) };
    }),
  );

  const takesOffsets =
    session.client.textDocument?.signatureHelp?.signatureInformation?.parameterInformation?.labelOffsetSupport;
  session.connection.onSignatureHelp((params) =>
    session.withCursor(params, (source, offset) => {
      const signature = source.format.authoring.signature?.(source, offset);
      if (!signature) return undefined;
      const parameters = signature.parameters.map(({ start, end }) => ({
        label: takesOffsets ? ([start, end] as [number, number]) : signature.label.slice(start, end),
      }));
      // An index past the last parameter marks none.
      const activeParameter = signature.active ?? parameters.length;
      return { signatures: [{ label: signature.label, parameters }], activeSignature: 0, activeParameter };
    }),
  );
  return { hoverProvider: true, signatureHelpProvider: { triggerCharacters: ['(', ','] } };
};

function aboutInclude(source: Source, link: Link, target: Source, tokens: TokenCounter): Block[] {
  const { name, description } = target.summary;
  const blocks: Block[] = [{ title: name }];
  if (description?.trim()) blocks.push({ text: clipped(description) });
  const segments = contributionOf(source, link);
  if (!segments) return [...blocks, { text: `${target.label} does not resolve. Its preview says why.` }];

  const own = segments.filter(({ origin, kind }) => origin?.source === target && kind !== 'skipped');
  const opening = clipped(textOf(own.slice(0, MAX_CHARACTERS)));
  if (opening) blocks.push({ code: opening });
  const [alone, resolved] = [own, segments].map((part) => approximateTokens(tokens.countAll(part)));
  return [...blocks, { text: `${alone ?? ''} of its own, ${resolved ?? ''} resolved · ${target.label}` }];
}

function clipped(text: string): string {
  const kept = text
    .slice(0, MAX_CHARACTERS)
    .split(/\r?\n/, MAX_LINES)
    .join('\n')
    .replace(/\p{Surrogate}$/u, '');
  return kept.length < text.replaceAll('\r\n', '\n').length ? `${kept.trimEnd()} …` : kept;
}
