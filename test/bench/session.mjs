import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Client } from '../support/client.mjs';
import { median, timed } from './measure.mjs';

const PUBLISH = 'textDocument/publishDiagnostics';

/** Somebody with one skill open, on our server or a peer's. */
export class Session extends Client {
  started = performance.now();
  #version = 1;

  async open({ root, pathOf }, index) {
    this.root = root;
    this.process.once('exit', (code) => assert.ok(!code, `${this.process.spawnfile} ended with ${code}`));
    this.uri = pathToFileURL(join(root, pathOf(index))).href;
    this.document = TextDocument.create(this.uri, 'markdown', 1, readFileSync(join(root, pathOf(index)), 'utf8'));
    this.firstDiagnostic = this.next(PUBLISH, ({ diagnostics }) => diagnostics.length > 0).then(() => this.elapsed());
    await this.initialize([root]);
    const textDocument = { uri: this.uri, languageId: 'markdown', version: 1, text: this.document.getText() };
    await this.notify('textDocument/didOpen', { textDocument });
    return this;
  }

  elapsed() {
    return performance.now() - this.started;
  }

  /** The end of the first match in the open file. */
  after(pattern) {
    const match = pattern.exec(this.document.getText());
    return match.index + match[0].length;
  }

  at(offset) {
    const position = this.document.positionAt(offset);
    return { textDocument: { uri: this.uri }, position, range: { start: position, end: position } };
  }

  /** Types a letter, or deletes one, and waits for the diagnostics that `accepts` takes. */
  type(offset, letter, accepts = ({ version }) => version === this.#version) {
    const [start, end] = [offset, offset + Number(letter === '')].map((at) => this.document.positionAt(at));
    const contentChanges = [{ range: { start, end }, text: letter }];
    const textDocument = { uri: this.uri, version: ++this.#version };
    TextDocument.update(this.document, contentChanges, this.#version);
    const published = this.next(PUBLISH, (params) => params.uri === this.uri && accepts(params));
    this.notify('textDocument/didChange', { textDocument, contentChanges });
    return published;
  }

  /** The median time from a keystroke that breaks or mends the include at `offset` to the diagnostics that say so. */
  async keystrokeInInclude(offset, rounds, pause) {
    const isBroken = ({ diagnostics }) => diagnostics.some(({ message }) => /skill-\d+x/.test(message));
    return medianOf(rounds * 2, pause, async (round) => {
      await (round % 2 ? this.type(offset, '', (params) => !isBroken(params)) : this.type(offset, 'x', isBroken));
    });
  }

  /** The median time of a request, whose answer has to hold `expected`. */
  ask(method, params, expected, rounds = 15) {
    return medianOf(
      rounds,
      undefined,
      () => this.request(method, params),
      (answer) => assert.match(JSON.stringify(answer), expected, method),
    );
  }

  /** The most memory that the server has held, in MB. Linux only. */
  peakMemory() {
    if (process.platform !== 'linux') return NaN;
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.process.pid}/status`, 'utf8'))[1]) / 1024;
  }
}

export async function medianOf(rounds, pause, action, verify) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const { milliseconds, result } = await timed(() => action(round));
    times.push(milliseconds);
    verify?.(result);
    await pause?.();
  }
  return median(times);
}
