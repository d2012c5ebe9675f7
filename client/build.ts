import { commands, type Disposable, type LogOutputChannel, window } from 'vscode';
import { type BuildSummary, SERVER_COMMANDS } from '../shared/protocol';
import type { Server } from './server';
import { count } from './wording';
import { command } from './workbench';

export function registerBuild(server: Server, log: LogOutputChannel): Disposable {
  return command('skillweave.build', async () => {
    await server.start();
    const summary = await commands.executeCommand<BuildSummary>(SERVER_COMMANDS.build);
    void report(summary, log);
    return summary;
  });
}

/** A notification renders Markdown links, so it gets only numbers. What names users' files goes to the log. */
async function report(summary: BuildSummary, log: LogOutputChannel): Promise<void> {
  const { written, unchanged, removed, problems, succeeded } = summary;
  const outcome = succeeded ? 'Skills built' : 'Some skills were not built';
  const message = `${outcome}: ${written} written, ${unchanged} unchanged, ${removed} removed.`;
  for (const problem of problems) log.warn(problem);
  log.info(message);

  const actions = problems.length > 0 ? [`Show ${count(problems.length, 'Problem')}`] : [];
  const notify = succeeded ? window.showInformationMessage : window.showErrorMessage;
  if (await notify(message, ...actions)) log.show();
}
