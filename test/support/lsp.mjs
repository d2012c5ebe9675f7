// The server on a real folder. Paths are relative to it; `$0` marks the cursor, and `$1` the end of a selection.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { Client } from './client.mjs';
import { folderWith } from './folder.mjs';

const unmarked = (text) => (typeof text === 'string' ? text.replace(/\$[01]/g, '') : text);
const documentOf = (text) => TextDocument.create('', '', 0, text);

/** Starts a server, waits for its scan, and opens the file that holds the cursor. */
export async function serve(files, options) {
  const root = folderWith(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, unmarked(text)])));
  const editor = await serveFolder(root, options);
  const [path, marked] = Object.entries(files).find(([, text]) => text.includes('$0')) ?? [];
  if (path) {
    const document = documentOf(unmarked(marked));
    const position = document.positionAt(marked.indexOf('$0'));
    const end = marked.includes('$1') ? document.positionAt(marked.indexOf('$1') - 2) : position;
    editor.cursor = { textDocument: { uri: editor.uri(path) }, position, range: { start: position, end } };
    await editor.edit(path);
  }
  await editor.settled();
  return editor;
}

export async function serveFolder(root, options) {
  const editor = new Editor(root);
  onTestFinished(() => editor.stop());
  editor.capabilities = (await editor.initialize([root], options)).capabilities;
  return editor;
}

class Editor extends Client {
  #buffers = new Map();
  #version = 0;

  constructor(root) {
    super();
    this.root = root;
  }

  uri(path) {
    return URI.file(join(this.root, path)).toString();
  }

  path(uri) {
    return relative(this.root, URI.parse(uri).fsPath).replaceAll('\\', '/');
  }

  /** As an editor shows it: the buffer if there is one, and never a byte order mark. */
  text(path) {
    return this.#buffers.get(path) ?? readFileSync(join(this.root, path), 'utf8').replace(/^\uFEFF/, '');
  }

  exists(path) {
    return existsSync(join(this.root, path));
  }

  /** Opens a file if need be, and gives it this text without saving. */
  edit(path, text = this.text(path)) {
    const textDocument = { uri: this.uri(path), version: ++this.#version };
    const wasOpen = this.#buffers.has(path);
    this.#buffers.set(path, text);
    return wasOpen
      ? this.notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] })
      : this.notify('textDocument/didOpen', { textDocument: { ...textDocument, languageId: 'markdown', text } });
  }

  close(path) {
    this.#buffers.delete(path);
    return this.notify('textDocument/didClose', { textDocument: { uri: this.uri(path) } });
  }

  /** Reports paths as a file watcher does. */
  watcherSaw(...paths) {
    const changes = paths.map((path) => ({ uri: this.uri(path), type: this.exists(path) ? 1 : 3 }));
    return this.notify('workspace/didChangeWatchedFiles', { changes });
  }

  /** A request about the cursor. */
  ask(method, more) {
    return this.request(method, { ...this.cursor, ...more });
  }

  askOf(path, method, more) {
    return this.request(method, { textDocument: { uri: this.uri(path) }, ...more });
  }

  preview(path, more) {
    return this.request('skillweave/preview', { uri: this.uri(path), ...more });
  }

  /** A location as `file «text»`. */
  show({ uri, range }) {
    return `${this.path(uri)} «${documentOf(this.text(this.path(uri))).getText(range)}»`;
  }

  /** Each published diagnostic as `file «marked text» code`. */
  async marks() {
    await this.settled();
    return [...this.diagnostics]
      .flatMap(([uri, diagnostics]) => diagnostics.map(({ code, range }) => `${this.show({ uri, range })} ${code}`))
      .sort();
  }

  /** Applies a `WorkspaceEdit`, saves, and reports the changed paths. */
  async apply({ documentChanges }) {
    const touched = [];
    for (const change of documentChanges) {
      const path = this.path(change.textDocument?.uri ?? change.oldUri ?? change.uri);
      const file = join(this.root, path);
      touched.push(path);
      if (change.kind === 'rename') await this.move(path, this.path(change.newUri));
      else if (change.kind === 'create') {
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, '', { flag: 'wx' });
      } else {
        const text = TextDocument.applyEdits(documentOf(this.text(path)), change.edits);
        writeFileSync(file, text);
        if (this.#buffers.has(path)) await this.edit(path, text);
      }
    }
    await this.watcherSaw(...touched);
    await this.settled();
  }

  async move(from, to) {
    for (const open of [...this.#buffers.keys()]) if (`${open}/`.startsWith(`${from}/`)) await this.close(open);
    mkdirSync(dirname(join(this.root, to)), { recursive: true });
    renameSync(join(this.root, from), join(this.root, to));
    await this.watcherSaw(from, to);
  }
}
