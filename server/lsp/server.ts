import type { Connection, ServerCapabilities } from 'vscode-languageserver';
import { version } from '../../package.json';
import { actions } from './features/actions';
import { browse } from './features/browse';
import { commands } from './features/commands';
import { completion } from './features/completion';
import { definition } from './features/definition';
import { describe } from './features/describe';
import { diagnostics } from './features/diagnostics';
import { hierarchy } from './features/hierarchy';
import { hover } from './features/hover';
import { lenses } from './features/lenses';
import { preview } from './features/preview';
import { progress } from './features/progress';
import { references } from './features/references';
import { refresh } from './features/refresh';
import { rename } from './features/rename';
import { symbols } from './features/symbols';
import { synchronisation } from './features/synchronisation';
import { Session, type Feature } from './session';

const FEATURES: readonly Feature[] = [
  ...[synchronisation, diagnostics, progress, refresh],
  ...[completion, hover, definition, references, hierarchy, symbols, lenses],
  ...[rename, actions, commands],
  ...[describe, preview, browse],
];

export function serve(connection: Connection): void {
  connection.onInitialize((params) => {
    const session = new Session(connection, params);
    const capabilities: ServerCapabilities = {};
    for (const feature of FEATURES) {
      const offered = feature(session);
      const fileOperations = { ...capabilities.workspace?.fileOperations, ...offered.workspace?.fileOperations };
      const workspace = { ...capabilities.workspace, ...offered.workspace, fileOperations };
      Object.assign(capabilities, offered, { workspace });
    }
    return { capabilities, serverInfo: { name: 'skillweave', version } };
  });
  connection.listen();
}
