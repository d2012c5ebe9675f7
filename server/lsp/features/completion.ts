import { CompletionItemKind, type CompletionItem, type Range } from 'vscode-languageserver';
import type { Suggestion } from '../../../shared/formats/authoring';
import type { Feature } from '../session';

const PUNCTUATION = Array.from('[,- "\'/.{(@:');
/** VS Code turns quick suggestions off in Markdown, so there only a trigger character opens the list. */
const WORD_CHARACTERS = Array.from('abcdefghijklmnopqrstuvwxyz0123456789');

const KINDS = {
  skill: CompletionItemKind.Module,
  folder: CompletionItemKind.Folder,
  key: CompletionItemKind.Property,
  variable: CompletionItemKind.Variable,
  value: CompletionItemKind.EnumMember,
};
const CLOSES_CYCLE = 'would close a cycle';
const MAX_INLINE_DESCRIPTION = 80;

export const completion: Feature = (session) => {
  session.connection.onCompletion((params) =>
    session.withCursor(params, (source, offset) => {
      const suggestions = source.format.authoring.complete(source, offset);
      if (!suggestions) return undefined;
      // Indenting a line should not open a list of keys, whose first the next Enter would accept.
      const isIndenting =
        [' ', '-'].includes(params.context?.triggerCharacter ?? '') && suggestions.span.start === offset;
      const range = source.rangeOf(suggestions.span);
      const items = suggestions.items.filter(({ kind }) => !(isIndenting && kind === 'key'));
      return {
        isIncomplete: suggestions.isIncomplete ?? false,
        items: items.map((item, rank) => toItem(item, rank, range, session.isOwnClient)),
      };
    }),
  );
  return { completionProvider: { triggerCharacters: [...PUNCTUATION, ...WORD_CHARACTERS] } };
};

function toItem(
  { label, kind, insert = label, description, closesCycle }: Suggestion,
  rank: number,
  range: Range,
  isVsCode: boolean,
): CompletionItem {
  const opening = description?.trim().split('\n', 1)[0]?.slice(0, MAX_INLINE_DESCRIPTION);
  return {
    label,
    // A row has room for one of the two.
    labelDetails: closesCycle ? { detail: ` (${CLOSES_CYCLE})` } : { description: opening },
    kind: KINDS[kind],
    detail: closesCycle ? `Including this ${CLOSES_CYCLE}` : opening,
    // A string is plain text to every client.
    documentation: description,
    sortText: String(rank).padStart(4, '0'),
    // VS Code ranks by how well this matches before it looks at `sortText`; the prefix makes it match worst.
    filterText: closesCycle && isVsCode ? `_${label}` : label,
    textEdit: { range, newText: insert },
    command: isVsCode && kind === 'folder' ? { title: 'Suggest', command: 'editor.action.triggerSuggest' } : undefined,
  };
}
