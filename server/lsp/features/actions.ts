import { CodeActionKind, type CodeAction } from 'vscode-languageserver';
import { diagnosticOf } from '../../../shared/diagnostics/diagnostic';
import type { Fix } from '../../../shared/diagnostics/fault';
import { linksAt } from '../../../shared/graph/uses';
import { SERVER_COMMANDS } from '../../../shared/protocol';
import { fixesFor } from '../../../shared/refactor/fixes';
import { extraction, inlining } from '../../../shared/refactor/restructure';
import { overlaps } from '../../../shared/text/span';
import type { Source } from '../../../shared/workspace/source';
import type { Workspace } from '../../../shared/workspace/workspace';
import type { Feature, Session } from '../session';
import { workspaceEditOf } from '../workspace-edit';
import { toLspDiagnostic } from './diagnostics';

const { QuickFix, RefactorExtract, RefactorInline, Source: SourceAction } = CodeActionKind;
/** Selecting a whole file must not start a search for each of its typos. */
const MAX_FAULTS = 10;

/** Quick fixes and refactorings. */
export const actions: Feature = (session) => {
  session.connection.onCodeAction(({ textDocument: { uri }, range, context: { only } }) =>
    session.withSource(uri, (source, workspace) => {
      const span = { start: source.offsetAt(range.start), end: source.offsetAt(range.end) };
      const isWanted = (kind: string) => only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`)) ?? true;
      const offer = (kind: string, fix: Fix | undefined, more?: Partial<CodeAction>): CodeAction[] => {
        const action = fix && actionOf(session, source, workspace, fix);
        return action ? [{ ...action, kind, ...more }] : [];
      };

      const faults = isWanted(QuickFix) ? workspace.reporter.faultsIn(source) : [];
      const fixes = faults
        .filter((fault) => overlaps(fault.span, span))
        .slice(0, MAX_FAULTS)
        .flatMap((fault) => {
          const diagnostic = diagnosticOf(fault);
          if (!diagnostic) return [];
          const diagnostics = [toLspDiagnostic(diagnostic)];
          return fixesFor(fault).flatMap((fix, rank) =>
            offer(QuickFix, fix, { diagnostics, isPreferred: rank === 0 && !fix.isRisky && !fix.change }),
          );
        });
      const [link] = isWanted(RefactorInline) ? linksAt(source, span.start) : [];
      // Editors without lenses or a preview get there by this.
      const title = 'Show the resolved text';
      const command = { title, command: SERVER_COMMANDS.showResolved, arguments: [uri] };
      const showsResolved = !session.isOwnClient && isWanted(SourceAction) && source.summary.role === 'skill';
      return [
        ...fixes,
        ...offer(RefactorInline, link && inlining(source, link)),
        ...offer(RefactorExtract, isWanted(RefactorExtract) ? extraction(source, span) : undefined),
        ...(showsResolved ? [{ title, kind: SourceAction, command }] : []),
      ];
    }),
  );
  const codeActionKinds = [QuickFix, RefactorExtract, RefactorInline, ...(session.isOwnClient ? [] : [SourceAction])];
  return { codeActionProvider: { codeActionKinds } };
};

function actionOf(session: Session, source: Source, workspace: Workspace, fix: Fix): CodeAction | undefined {
  const { title, edits, change } = fix;
  if (fix.removesByteOrderMark) {
    const command = SERVER_COMMANDS.removeByteOrderMark;
    return { title, command: { title, command, arguments: [session.uriOf(source)] } };
  }
  const own = edits ? [{ path: source.path, edits }] : [];
  const edit = workspaceEditOf(session, workspace, { ...change, edits: [...own, ...(change?.edits ?? [])] });
  return edit && { title, edit };
}
