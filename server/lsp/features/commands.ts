import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFileSync as writeAtomically } from 'atomically';
import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { SERVER_COMMANDS, type Preview } from '../../../shared/protocol';
import type { Feature, Session } from '../session';
import { fileUri } from '../uris';
import { runBuild } from './build';
import { previewOf } from './preview';

const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

type Handler = (uri: string, skill: string | undefined) => unknown;

/** What any editor can run through `workspace/executeCommand`. */
export const commands: Feature = (session) => {
  const previewAt = (uri: string, skill: string | undefined) =>
    session.withSource(uri, (source, workspace) => previewOf(session, source, workspace, { skill })) ??
    fail('This file is not a skill or a prompt.');
  const handlers = new Map<string, Handler>([
    [SERVER_COMMANDS.resolve, (uri, skill) => resolvedText(previewAt(uri, skill))],
    [SERVER_COMMANDS.showResolved, (uri, skill) => show(session, previewAt(uri, skill))],
    [SERVER_COMMANDS.build, () => runBuild(session)],
    [SERVER_COMMANDS.removeByteOrderMark, (uri) => removeByteOrderMark(session, uri)],
  ]);
  session.connection.onExecuteCommand(({ command, arguments: given = [] }) => {
    const [uri = '', skill] = (given as unknown[]).map((value) => (typeof value === 'string' ? value : undefined));
    return (handlers.get(command) ?? fail(`There is no command ${command}.`))(uri, skill);
  });
  return { executeCommandProvider: { commands: [...handlers.keys()] } };
};

function fail(message: string): never {
  throw new ResponseError(LSPErrorCodes.RequestFailed, message);
}

function resolvedText({ resolved, shown }: Preview): string {
  return resolved ?? fail(shown);
}

let copies: string | undefined;

/** LSP can show only files, so the text goes into a read-only one that lasts as long as the server. */
async function show(session: Session, { name, shown }: Preview): Promise<null> {
  if (copies === undefined) {
    const folder = (copies = mkdtempSync(join(tmpdir(), 'skillweave-')));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  }
  // A new folder each time, since an editor keeps showing a file that it has open.
  const path = join(
    mkdtempSync(join(copies, 'v')),
    `${name.replace(/[^\p{L}\p{N}-]/gu, '_').slice(0, 60)}.resolved.md`,
  );
  writeFileSync(path, shown, { mode: 0o444 });
  if (session.client.window?.showDocument?.support)
    await session.connection.window.showDocument({ uri: fileUri(path), takeFocus: true });
  else session.tell(`The resolved text is in ${path}`);
  return null;
}

function removeByteOrderMark(session: Session, uri: string): null {
  const path = session.withSource(uri, ({ file }) => file.realPath);
  const bytes = path === null ? undefined : readFileSync(path);
  if (path !== null && bytes?.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK)) {
    writeAtomically(path, bytes.subarray(BYTE_ORDER_MARK.length));
    session.workspaces.changed([path]);
  }
  return null;
}
