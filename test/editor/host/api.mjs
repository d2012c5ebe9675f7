// Short ways to ask VS Code's API what the extension did.
import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { commands, languages, Range, Uri, window, workspace, WorkspaceEdit } from 'vscode';

export const root = workspace.workspaceFolders[0].uri.fsPath;
export const uriOf = (path) => Uri.joinPath(workspace.workspaceFolders[0].uri, path);

/** Repeats an action until it throws no more. */
export async function until(action) {
  for (const deadline = Date.now() + process.env.PATIENCE; ; await pause(50)) {
    try {
      return await action();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const becomes = (read, expected) => until(async () => assert.deepEqual(await read(), expected));

/** VS Code adds diagnostics of its own to `SKILL.md`. */
export const diagnosticsOf = (path) =>
  languages.getDiagnostics(uriOf(path)).filter(({ source }) => source === 'skillweave');

export const codesOf = (path) => diagnosticsOf(path).map(({ code }) => code.value ?? code);

export async function show(path) {
  return (await window.showTextDocument(uriOf(path), { viewColumn: 1, preview: false })).document;
}

export function rangeOf(document, text) {
  const start = document.getText().lastIndexOf(text);
  assert.notEqual(start, -1, `${document.fileName} lacks ${text}`);
  return new Range(document.positionAt(start), document.positionAt(start + text.length));
}

/** Leaves the file unsaved. */
export async function replace(path, text, replacement) {
  const document = await show(path);
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, text), replacement);
  assert.ok(await workspace.applyEdit(edit));
}

/** Returns a function that reads the preview. */
export async function openPreview(path) {
  const source = uriOf(path);
  await commands.executeCommand('skillweave.openPreview', source);
  const isIt = ({ uri }) => uri.scheme === 'skillweave-preview' && uri.query === source.toString();
  const document = await until(() => workspace.textDocuments.find(isIt) ?? assert.fail('No preview opened.'));
  return () => document.getText();
}

export async function discardEditors() {
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document, 1);
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await commands.executeCommand('workbench.action.closeAllEditors');
}
