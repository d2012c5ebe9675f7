import { CancellationError, window, WorkspaceEdit } from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { causeOf, literal } from './wording';

/**
 * VS Code passes a refused rename on to the next provider. Markdown's takes the `[a]` of `includes: [a]` for a link,
 * and would rewrite that one entry without a word. An empty edit ends the search.
 */
export const refusedRenames: Middleware = {
  async provideRenameEdits(document, position, newName, token, next) {
    try {
      return await next(document, position, newName, token);
    } catch (error) {
      if (!(error instanceof CancellationError)) void window.showWarningMessage(literal(causeOf(error)));
      return new WorkspaceEdit();
    }
  },
};
