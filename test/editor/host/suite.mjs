// The extension-host suite. VS Code calls `run`, on the workspace of fixture.mjs.
import assert from 'node:assert/strict';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { commands, env, extensions, workspace } from 'vscode';
import { FORMATS, skillr } from '../../support/skills.mjs';
import { git } from '../support/workspace.mjs';
import {
  becomes,
  codesOf,
  diagnosticsOf,
  discardEditors,
  openPreview,
  rangeOf,
  replace,
  root,
  show,
  until,
  uriOf,
} from './api.mjs';

const cases = [];
const test = (name, body) => cases.push({ name, body });
const slug = (folder, name) => `${folder}/.skillr/skills/${name}.md`;
const skill = (folder, name) => `${folder}/skills/${name}/SKILL.md`;

test('starts by itself, and marks files that are not open', async () => {
  await becomes(() => codesOf(slug('formats', 'lost')), ['include-not-found']);
  assert.deepEqual(
    workspace.textDocuments.filter(({ uri }) => uri.path.endsWith('.md')),
    [],
  );
});

test('registers every command of its manifest', async () => {
  const { contributes } = extensions.getExtension('skillweave.skillweave').packageJSON;
  const registered = await commands.getCommands();
  assert.deepEqual(
    contributes.commands.filter(({ command }) => !registered.includes(command)),
    [],
  );
});

for (const { title, path, written } of FORMATS) {
  const at = (name) => `formats/${path(name)}`;

  test(`${title}: marks a missing, a self and a circular include on their entries`, async () => {
    for (const [name, code, entry] of [
      ['lost', 'include-not-found', 'nowhere'],
      ['selfish', 'include-self', 'selfish'],
      ['ping', 'include-cycle', 'pong'],
      ['pong', 'include-cycle', 'ping'],
    ]) {
      await becomes(() => codesOf(at(name)), [code]);
      const document = await workspace.openTextDocument(uriOf(at(name)));
      assert.equal(document.getText(diagnosticsOf(at(name))[0].range), written(entry));
    }
    assert.deepEqual(codesOf(at('top')), []);
  });

  test(`${title}: completes an include`, async () => {
    const half = written('spare').replace(/are.*/, '');
    await replace(at('top'), written('part'), half);
    const document = await show(at('top'));
    const { end } = rangeOf(document, half);
    const { items } = await commands.executeCommand('vscode.executeCompletionItemProvider', document.uri, end);
    const item = items.find(({ label }) => (label.label ?? label).includes('spare'));
    assert.equal(half.slice(0, half.length - document.getText(item.range).length) + item.insertText, written('spare'));
  });

  test(`${title}: the preview follows an unsaved edit of an included file`, async () => {
    const preview = await openPreview(at('top'));
    await until(() => assert.match(preview(), /Body of part\./));
    await replace(at('part'), 'Body of part.', 'Unsaved words.');
    await until(() => assert.match(preview(), /Unsaved words\./));
    assert.match(preview(), /Body of top\./);
    await discardEditors();
    const reopened = await openPreview(at('top'));
    await until(() => assert.match(reopened(), /Body of part\./));
  });

  test(`${title}: the preview names an include that is missing`, async () => {
    const preview = await openPreview(at('lost'));
    await until(() => assert.match(preview(), /nowhere/));
  });
}

test('serves a file whatever its language id, and leaves other Markdown alone', async () => {
  assert.equal((await show('notes.md')).languageId, 'markdown');
  for (const [path, languageId, missing, present] of [
    [skill('formats', 'lost'), 'skill', 'nowhere', 'part'],
    [slug('formats', 'lost'), 'markdown', 'nowhere', 'part'],
    ['languages/prompts/ask.prompt.md', 'prompt', './gone.md', ''],
  ]) {
    assert.equal((await show(path)).languageId, languageId);
    await becomes(() => codesOf(path), ['include-not-found']);
    await replace(path, missing, present);
    await becomes(() => codesOf(path), []);
  }
  assert.deepEqual(codesOf('notes.md'), []);
});

test('an unsaved edit that closes a cycle marks every file on it, until it is discarded', async () => {
  const codes = () => ['a', 'b', 'c', 'd'].map((name) => codesOf(slug('unsaved', name)).join());
  await replace(slug('unsaved', 'c'), '[d]', '[a]');
  await becomes(codes, ['include-cycle', 'include-cycle', 'include-cycle', '']);
  await discardEditors();
  await becomes(codes, ['', '', '', '']);
});

test('copies the resolved text byte for byte', async () => {
  await commands.executeCommand('skillweave.copyResolved', uriOf(slug('copied', 'top')));
  await becomes(() => env.clipboard.readText(), 'One.\r\nTwo.\n\nBody of top.');
});

test('creating a missing skill on disk clears its includer', async () => {
  await becomes(() => codesOf(slug('created', 'top')), ['include-not-found']);
  await watcherIsUp();
  writeFileSync(uriOf(slug('created', 'later')).fsPath, Object.values(skillr('later'))[0]);
  await becomes(() => codesOf(slug('created', 'top')), []);
});

test('the preview of a skill that is deleted says so', async () => {
  const preview = await openPreview(slug('deleted', 'top'));
  await becomes(preview, 'Body of top.');
  await watcherIsUp();
  rmSync(uriOf(slug('deleted', 'top')).fsPath);
  await until(() => assert.match(preview(), /top\.md is gone/));
});

test('follows git checkout between two trees, with a removed skill still open', async () => {
  const codes = () => ['top', 'loop'].map((name) => codesOf(skill('branches', name)).join());
  await show(skill('branches', 'old'));
  const preview = await openPreview(skill('branches', 'top'));
  await becomes(codes, ['', 'include-self']);
  await watcherIsUp();

  git(root, 'checkout', 'other');
  await becomes(codes, ['include-not-found', '']);
  await becomes(preview, 'Body of new.\n\n<!-- Include not found: old -->\n\nBody of top.');

  git(root, 'checkout', 'main');
  await becomes(codes, ['', 'include-self']);
  await becomes(preview, 'Body of old.\n\nBody of top.');
});

test('follows git mv of a skill folder', async () => {
  const codes = () => ['top', 'piece'].map((name) => codesOf(skill('moved', name)).join());
  await watcherIsUp();
  git(root, 'mv', 'moved/skills/part', 'moved/skills/piece');
  await becomes(codes, ['include-not-found', 'slug-mismatch']);
  git(root, 'mv', 'moved/skills/piece', 'moved/skills/part');
  await becomes(codes, ['', '']);
});

test('Restart Server keeps unsaved edits', async () => {
  const preview = await openPreview(slug('unsaved', 'c'));
  await replace(slug('unsaved', 'd'), 'Body of d.', 'Before.');
  await commands.executeCommand('skillweave.restartServer');
  await replace(slug('unsaved', 'c'), 'Body of c.', 'After.');
  await becomes(preview, 'Before.\n\nAfter.');
  await becomes(() => codesOf(slug('formats', 'lost')), ['include-not-found']);
});

/** VS Code starts to watch some time after the window opens, and does not say when. */
async function watcherIsUp() {
  const watcher = workspace.createFileSystemWatcher('**/probe-*');
  let isUp = false;
  watcher.onDidCreate(() => (isUp = true));
  await until(() => {
    if (!isUp) writeFileSync(uriOf(`probe-${Date.now()}`).fsPath, '');
    assert.ok(isUp, 'VS Code reports no changes on disk.');
  });
  watcher.dispose();
}

export async function run() {
  const results = [];
  for (const { name, body } of cases) {
    const failure = await body().catch((error) => error.stack);
    results.push({ name, failure });
    await discardEditors();
  }
  // Moved into place, so that the launcher never reads half of it.
  writeFileSync(`${process.env.RESULTS_FILE}.part`, JSON.stringify(results));
  renameSync(`${process.env.RESULTS_FILE}.part`, process.env.RESULTS_FILE);
}
