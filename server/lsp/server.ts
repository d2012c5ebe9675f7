import type { Connection, ServerCapabilities } from 'vscode-languageserver';
import { version } from '../../package.json';
import { completion } from './features/completion';
import { describe } from './features/describe';
import { diagnostics } from './features/diagnostics';
import { preview } from './features/preview';
import { progress } from './features/progress';
import { refresh } from './features/refresh';
import { synchronisation } from './features/synchronisation';
import { Session, type Feature } from './session';

const FEATURES: readonly Feature[] = [synchronisation, diagnostics, progress, refresh, completion, describe, preview];

export function serve(connection: Connection): void {
  connection.onInitialize((params) => {
    const session = new Session(connection, params);
    const capabilities: ServerCapabilities = {};
    for (const feature of FEATURES) {
      const offered = feature(session);
      Object.assign(capabilities, offered, { workspace: { ...capabilities.workspace, ...offered.workspace } });
    }
    return { capabilities, serverInfo: { name: 'skillweave', version } };
  });
  connection.listen();
}
