// Hovers are Markdown, and users' text in them has to stay text.
import { MarkupKind, type MarkupContent } from 'vscode-languageserver';

export type Block = { readonly title: string } | { readonly text: string } | { readonly code: string };

export function markupOf(blocks: readonly Block[], isMarkdown: boolean): MarkupContent {
  const plain = (block: Block) => ('title' in block ? block.title : 'text' in block ? block.text : block.code);
  return {
    kind: isMarkdown ? MarkupKind.Markdown : MarkupKind.PlainText,
    value: blocks.map(isMarkdown ? markdownOf : plain).join('\n\n'),
  };
}

function markdownOf(block: Block): string {
  if ('title' in block) return `**${escaped(block.title)}**`;
  if ('text' in block)
    return block.text
      .split(/\n\s*\n/)
      .map(escaped)
      .join('\n\n');
  const longestRun = (block.code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}text\n${block.code}\n${fence}`;
}

/** Escaping all punctuation also keeps addresses from turning into links. */
function escaped(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
