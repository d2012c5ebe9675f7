// A bare LSP client of the built server, for tests and the benchmark.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { CLI } from './cli.mjs';

export const CAPABILITIES = {
  window: { workDoneProgress: true, showDocument: { support: true } },
  workspace: {
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename', 'delete'] },
  },
  textDocument: {
    definition: { linkSupport: true },
    rename: { prepareSupport: true },
    hover: { contentFormat: ['markdown'] },
    signatureHelp: { signatureInformation: { parameterInformation: { labelOffsetSupport: true } } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
  },
};

/** Emits each notification and request of the server under its method's name. */
export class Client extends EventEmitter {
  /** By URI, as last published. */
  diagnostics = new Map();

  constructor(command = [process.execPath, CLI, 'lsp', '--stdio']) {
    super();
    this.process = spawn(command[0], command.slice(1), { stdio: ['pipe', 'pipe', 'ignore'] });
    const { stdin, stdout } = this.process;
    this.connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.on('textDocument/publishDiagnostics', ({ uri, diagnostics }) => this.diagnostics.set(uri, diagnostics));
    this.connection.onNotification((method, params) => void this.emit(method, params));
    this.connection.onUnhandledProgress((params) => this.emit('$/progress', params));
    this.connection.onRequest((method, params) => {
      this.emit(method, params);
      return method === 'window/showDocument' ? { success: true } : null;
    });
    this.connection.listen();
  }

  async initialize(
    folders,
    { capabilities = CAPABILITIES, initializationOptions = { clientCommands: true }, ...more } = {},
  ) {
    const workspaceFolders = folders.map((folder) => ({ uri: pathToFileURL(folder).href, name: folder }));
    const rootUri = workspaceFolders[0]?.uri ?? null;
    const params = { processId: process.pid, rootUri, workspaceFolders, capabilities, initializationOptions, ...more };
    const result = await this.request('initialize', params);
    await this.notify('initialized', {});
    return result;
  }

  request(method, params) {
    return this.connection.sendRequest(method, params);
  }

  notify(method, params) {
    return this.connection.sendNotification(method, params);
  }

  /** The parameters of the next message of this method that `accepts` takes. */
  next(method, accepts = () => true) {
    return new Promise((resolve) => {
      const listener = (params) => {
        if (!accepts(params)) return;
        this.off(method, listener);
        resolve(params);
      };
      this.on(method, listener);
    });
  }

  /** The list of projects is given only once all that the server has been told of is worked through. */
  settled() {
    return this.request('skillweave/projects', {});
  }

  async stop() {
    this.connection.dispose();
    if (this.process.kill()) await once(this.process, 'exit');
  }
}
