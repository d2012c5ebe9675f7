import type { Middleware } from 'vscode-languageclient/node';
import { literal } from './wording';

/** To LSP these labels are plain text, but VS Code draws `$(name)` in them as an icon. */
export const plainLabels: Middleware = {
  async provideCompletionItem(document, position, context, token, next) {
    const list = await next(document, position, context, token);
    for (const item of (Array.isArray(list) ? list : list?.items) ?? []) {
      if (typeof item.label === 'string') item.label = literal(item.label);
      else item.label.label = literal(item.label.label);
    }
    return list;
  },
  async provideWorkspaceSymbols(query, token, next) {
    const symbols = await next(query, token);
    for (const symbol of symbols ?? []) symbol.name = literal(symbol.name);
    return symbols;
  },
};
