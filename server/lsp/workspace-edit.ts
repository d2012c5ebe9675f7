import {
  CreateFile,
  Position,
  RenameFile,
  TextDocumentEdit,
  TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { Change } from '../../shared/text/change';
import type { Workspace } from '../../shared/workspace/workspace';
import type { Session } from './session';
import { fileUri } from './uris';

/** Nothing if the client cannot make all of the change, since a part of it would break includes. */
export function workspaceEditOf(session: Session, workspace: Workspace, change: Change): WorkspaceEdit | undefined {
  const { edits = [], creations = [], moves = [] } = change;
  const { documentChanges, resourceOperations = [] } = session.client.workspace?.workspaceEdit ?? {};
  if (creations.length > 0 && !resourceOperations.includes('create')) return undefined;
  if (moves.length > 0 && !resourceOperations.includes('rename')) return undefined;

  const edited = edits.flatMap(({ path, edits }) => {
    const file = workspace.index.tree.find(path);
    const source = file?.kind === 'file' ? file.sources[0] : undefined;
    if (!source) return [];
    const uri = session.uriOf(source);
    const textEdits = edits.map((edit) => TextEdit.replace(source.rangeOf(edit), edit.text));
    return TextDocumentEdit.create({ uri, version: session.documents.get(uri)?.version ?? null }, textEdits);
  });
  if (!documentChanges && creations.length + moves.length === 0)
    return {
      changes: Object.fromEntries(edited.map(({ textDocument, edits }) => [textDocument.uri, edits as TextEdit[]])),
    };

  const created = creations.flatMap(({ path, text }) => [
    CreateFile.create(fileUri(path)),
    TextDocumentEdit.create({ uri: fileUri(path), version: null }, [TextEdit.insert(Position.create(0, 0), text)]),
  ]);
  const moved = moves.map(({ from, to }) => RenameFile.create(fileUri(from), fileUri(to)));
  return { documentChanges: [...edited, ...created, ...moved] };
}
