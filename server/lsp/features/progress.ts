import type { WorkDoneProgressServerReporter } from 'vscode-languageserver';
import type { Feature } from '../session';

const REPORT_EVERY_MILLISECONDS = 200;

/** Shows the first scan of the workspace folders, from the moment that it finds a skill. */
export const progress: Feature = ({ connection, pump, workspaces }) => {
  let reporter: Promise<WorkDoneProgressServerReporter | undefined> | undefined;
  let isFirstScan = true;
  let reportedAt = 0;

  pump.on('closed', (workspace) => (isFirstScan ||= workspace === workspaces.ofFolders));
  pump.on('progress', () => {
    const found = workspaces.ofFolders?.index.catalog.size ?? 0;
    if (
      !isFirstScan ||
      found === 0 ||
      performance.now() - reportedAt < REPORT_EVERY_MILLISECONDS * Number(reporter !== undefined)
    )
      return;
    reportedAt = performance.now();
    const message = `${found} indexed`;
    if (reporter) void reporter.then((shown) => shown?.report(message));
    reporter ??= connection.window.createWorkDoneProgress().then(
      (shown) => {
        shown.begin('Indexing skills', undefined, message);
        return shown;
      },
      () => undefined,
    );
  });
  pump.on('settled', () => {
    if (isFirstScan) connection.console.info(`Indexed ${workspaces.ofFolders?.index.catalog.size ?? 0} files.`);
    void reporter?.then((shown) => shown?.done());
    [reporter, isFirstScan] = [undefined, false];
  });
  return {};
};
