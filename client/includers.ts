import { commands, type Disposable, Uri } from 'vscode';
import { type Position, ReferencesRequest } from 'vscode-languageclient/node';
import { CLIENT_COMMANDS } from '../shared/protocol';
import type { Server } from './server';
import { command } from './workbench';

/** A lens cannot call VS Code's own peek, which takes class instances where a server can send only JSON. */
export function registerIncluders({ client }: Server): Disposable {
  return command(CLIENT_COMMANDS.showIncluders, async (uri: string, position: Position) => {
    const references = await client.sendRequest(ReferencesRequest.type, {
      textDocument: { uri },
      position,
      context: { includeDeclaration: false },
    });
    await commands.executeCommand(
      'editor.action.showReferences',
      Uri.parse(uri),
      client.protocol2CodeConverter.asPosition(position),
      await client.protocol2CodeConverter.asReferences(references ?? []),
    );
  });
}
