import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { skillAt } from '../../../shared/graph/uses';
import { repairsFor } from '../../../shared/refactor/moves';
import { Refused, rename as renameSkill, renameable } from '../../../shared/refactor/rename';
import type { Move } from '../../../shared/text/change';
import type { Feature } from '../session';
import { pathOf } from '../uris';
import { workspaceEditOf } from '../workspace-edit';
import { ANY_FILE_OR_FOLDER } from './synchronisation';

/** After this long, a rename that the client has not applied was cancelled. */
const APPLIED_WITHIN_MILLISECONDS = 10_000;

/** Renaming a skill, and repairing includes when the user moves files. */
export const rename: Feature = (session) => {
  const { connection, workspaces } = session;
  // A client that applies our own rename asks about its move as about any other.
  let issued: { moves: readonly Move[]; at: number } | undefined;
  const isRepaired = ({ from, to }: Move) =>
    issued?.moves.some((move) => move.from === from && move.to === to) &&
    performance.now() - issued.at < APPLIED_WITHIN_MILLISECONDS;

  connection.onPrepareRename((params) =>
    orRefusal(() =>
      session.withCursor(params, (source, offset) => {
        const named = skillAt(source, offset);
        return named && { range: source.rangeOf(named.span), placeholder: renameable(named.skill).summary.name };
      }),
    ),
  );

  connection.onRenameRequest(async (params) => {
    await session.settledFor(params.textDocument.uri);
    return orRefusal(() =>
      session.withCursor(params, (source, offset, workspace) => {
        const named = skillAt(source, offset);
        if (!named) return undefined;
        const change = renameSkill(named.skill, params.newName.trim());
        const edit = workspaceEditOf(session, workspace, change);
        if (!edit) throw new Refused('Renaming a skill moves its file, which this editor cannot do.');
        issued = { moves: change.moves ?? [], at: performance.now() };
        return edit;
      }),
    );
  });

  connection.workspace.onWillRenameFiles(async ({ files }) => {
    const moves = files.flatMap(({ oldUri, newUri }) => {
      const [from, to] = [pathOf(oldUri), pathOf(newUri)];
      return from === undefined || to === undefined || isRepaired({ from, to }) ? [] : { from, to };
    });
    issued = undefined;
    const workspace = moves[0] && workspaces.holding(moves[0].from);
    if (!workspace) return null;
    await session.pump.settled();
    return workspace.consistently(() => {
      const edits = repairsFor(workspace.index, moves);
      return edits.length > 0 ? workspaceEditOf(session, workspace, { edits }) : null;
    });
  });

  return {
    renameProvider: session.client.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    workspace: { fileOperations: { willRename: ANY_FILE_OR_FOLDER } },
  };
};

function orRefusal<T>(answer: () => T): T {
  try {
    return answer();
  } catch (error) {
    throw error instanceof Refused ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}
