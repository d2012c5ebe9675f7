import type { Notifications } from '../../../shared/protocol';
import type { Feature } from '../session';

const CHANGED: keyof Notifications = 'skillweave/changed';
const PREVIEW_DELAY_MILLISECONDS = 40;
const LENS_DELAY_MILLISECONDS = 400;

/** Has the client ask again for what it shows, since that depends on files other than the one it is shown in. */
export const refresh: Feature = ({ connection, pump, client, isOwnClient }) => {
  const refreshViews = throttled(PREVIEW_DELAY_MILLISECONDS, () => {
    if (isOwnClient) void connection.sendNotification(CHANGED);
  });
  const refreshLenses = throttled(LENS_DELAY_MILLISECONDS, () => {
    const ignore = () => undefined;
    if (client.workspace?.codeLens?.refreshSupport) connection.sendRequest('workspace/codeLens/refresh').catch(ignore);
    if (client.workspace?.inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(ignore);
  });
  const refreshAll = () => {
    refreshViews();
    refreshLenses();
  };
  pump.on('closed', refreshAll);
  pump.on('report', ({ sources }) => {
    if (sources.length > 0) refreshAll();
  });
  return {};
};

function throttled(milliseconds: number, action: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  return () => {
    timer ??= setTimeout(() => {
      timer = undefined;
      action();
    }, milliseconds).unref();
  };
}
