import { MessageType } from 'vscode-languageserver';
import type { Problem } from '../../../shared/build/problem';
import type { BuildSummary } from '../../../shared/protocol';
import type { Tree } from '../../../shared/workspace/tree';
import { openFolders } from '../../open';
import type { Session } from '../session';

/** Two builds at once would take each other's unfinished work for leftovers. */
let previous: Promise<unknown> = Promise.resolve();

export async function runBuild(session: Session): Promise<BuildSummary> {
  const summary = previous.then(() => buildFolders(session));
  previous = summary.catch(() => undefined);
  if (!session.isOwnClient) announce(session, await summary);
  return summary;
}

/** Other editors drop the result of a command. Some render a message as Markdown, so users' text goes to the log. */
function announce(session: Session, summary: BuildSummary): void {
  const { written, unchanged, removed, problems, succeeded } = summary;
  for (const problem of problems) session.connection.console.warn(problem);
  const outcome = succeeded ? 'Skills built' : 'Some skills were not built (see the log)';
  const message = `${outcome}: ${written} written, ${unchanged} unchanged, ${removed} removed.`;
  session.tell(message, succeeded ? MessageType.Info : MessageType.Error);
}

async function buildFolders({ connection, workspaces }: Session): Promise<BuildSummary> {
  const folders = workspaces.ofFolders?.index.tree.folderPaths ?? [];
  if (folders.length === 0)
    return { written: 0, unchanged: 0, removed: 0, problems: ['Open a folder to build its skills.'], succeeded: false };

  const { buildWorkspace } = await import('../../build/build');
  const progress = await connection.window.createWorkDoneProgress();
  progress.begin('Building skills', 0);
  try {
    // A workspace of its own has no unsaved text in it, so the editor builds what the command line would.
    const workspace = openFolders(folders);
    const { written, unchanged, removed, problems, succeeded } = await buildWorkspace(workspace, {
      onProgress: (done, total) => progress.report(Math.floor((100 * done) / total), `${done} of ${total}`),
    });
    const lines = problems.map((problem) => lineOf(problem, workspace.index.tree));
    return { written, unchanged, removed, problems: lines, succeeded };
  } finally {
    progress.done();
  }
}

function lineOf(problem: Problem, tree: Tree): string {
  const file = tree.label(tree.inside(problem.path) ?? problem.path);
  if (!('diagnostic' in problem)) return `${file}: ${problem.severity}: ${problem.message}`;
  const { range, severity, code, message } = problem.diagnostic;
  return `${file}:${range.start.line + 1}:${range.start.character + 1}: ${severity} ${code}: ${message}`;
}
