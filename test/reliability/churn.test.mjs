// Whatever has happened, a settled index answers as a fresh one does. CHURN_STEPS=100000 makes it a long run.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { URI } from 'vscode-uri';
import { disk, enginePath } from '../../server/disk/disk';
import { resolve } from '../../shared/resolve/resolve';
import { textOf } from '../../shared/resolve/segment';
import { Workspace } from '../../shared/workspace/workspace';
import { findings, skillweave } from '../support/cli.mjs';
import { folderWith } from '../support/folder.mjs';
import { serveFolder } from '../support/lsp.mjs';
import { TOP_FOLDERS, World } from './world.mjs';

const STEPS_PER_RUN = 100;
const RUNS = Number(process.env.CHURN_STEPS ?? 4000) / STEPS_PER_RUN;
const seeds = (count) => Array.from({ length: Math.ceil(count) }, (_, index) => index + 1);

const open = (root) => new Workspace(disk, [enginePath(root)], (text) => text.split(' ').length);

function answersOf(workspace, reports, world) {
  const diagnostics = [...workspace.settle(reports)].map(([path, report]) => [
    path,
    report.diagnostics.map((diagnostic) => JSON.stringify(diagnostic)).sort(),
  ]);
  const texts = world.files().map((path) => {
    const source = workspace.sourceAt(enginePath(path));
    const resolution = source && resolve(source, {});
    return [path, resolution && (resolution.refused ? 'refused' : textOf(resolution.segments))];
  });
  const listed = [...workspace.index.catalog.all()].map(({ path }) => path).sort();
  return { diagnostics: Object.fromEntries(diagnostics), texts: Object.fromEntries(texts), listed };
}

test.each(seeds(RUNS))('the engine is never stale (seed %i)', (seed) => {
  const root = folderWith();
  const workspace = open(root);
  const world = new World(root, seed, {
    edit: (path, text) => workspace.edit(enginePath(path), text),
    changed: (paths) => workspace.changed(paths.map(enginePath)),
  });
  const reports = new Map();
  workspace.startScan();
  for (let step = 1; step <= STEPS_PER_RUN; step++) {
    world.act();
    // Only some of the work gets done before the next change, also during the first scan.
    for (let left = world.random.below(12); left > 0 && !workspace.isSettled; left--) {
      const report = workspace.step();
      if (report?.diagnostics.length) reports.set(report.path, report);
      else if (report) reports.delete(report.path);
    }
    if (step % 10 !== 0) continue;
    world.report();
    const fresh = open(root);
    for (const [path, text] of world.buffers) fresh.edit(enginePath(path), text);
    fresh.startScan();
    expect(answersOf(workspace, reports, world), `step ${step}`).toEqual(answersOf(fresh, new Map(), world));
  }
});

test('a folder that only a closed buffer implied leaves no fault, even if it was never listed', () => {
  const root = folderWith({ 'one/notes.md': '' });
  const workspace = open(root);
  const path = enginePath(join(root, 'one/prompts/a.md'));
  workspace.edit(path, 'Unsaved.');
  const folder = workspace.index.tree.find(enginePath(join(root, 'one')));
  workspace.changed([folder.path]);
  workspace.index.tree.slotsOf(workspace.index.tree.find(folder.path));
  workspace.edit(path, undefined);
  workspace.startScan();
  expect([...workspace.settle().keys()]).toEqual([]);
});

test.each(seeds(RUNS / 10))('the server ends up agreeing with the command line (seed %i)', async (seed) => {
  const root = folderWith();
  const pathOf = (path) => editor.path(URI.file(path).toString());
  const world = new World(root, seed, {
    edit: (path, text) => (text === undefined ? editor.close(pathOf(path)) : editor.edit(pathOf(path), text)),
    changed: (paths) => editor.watcherSaw(...paths.map(pathOf)),
  });
  // Every other run leaves the watching to the server.
  const editor = await serveFolder(root, seed % 2 ? undefined : { capabilities: {} });
  const errors = [];
  editor.on('window/logMessage', ({ type, message }) => type === 1 && errors.push(message));
  const folders = new Set();
  const toggle = (name) => {
    const changed = [{ uri: editor.uri(name), name }];
    const event = folders.delete(name) ? { added: [], removed: changed } : { added: changed, removed: [] };
    if (event.added.length > 0) folders.add(name);
    return editor.notify('workspace/didChangeWorkspaceFolders', { event });
  };
  folders.add('');
  for (let step = 0; step < STEPS_PER_RUN; step++) {
    world.act();
    if (world.random.chance(0.05)) await toggle(world.random.pick(['', ...TOP_FOLDERS]));
    if (world.random.chance(0.2)) await editor.settled();
  }
  if (!folders.has('')) await toggle('');
  for (let step = 0; step < STEPS_PER_RUN / 2; step++) world.act();
  for (const path of [...world.buffers.keys()]) world.close(path);
  world.report();

  const expected = findings(root).map(({ file, line, column, message }) => `${file}:${line}:${column} ${message}`);
  const published = async () => {
    await editor.settled();
    return [...editor.diagnostics].flatMap(([uri, all]) =>
      all.map(
        ({ range: { start }, message }) => `${editor.path(uri)}:${start.line + 1}:${start.character + 1} ${message}`,
      ),
    );
  };
  await expect.poll(async () => (await published()).sort(), { timeout: 20_000 }).toEqual(expected.sort());
  for (const path of world.files().slice(0, 3)) {
    const { stdout, status } = skillweave(root, 'resolve', join('.', pathOf(path)));
    const preview = await editor.preview(pathOf(path));
    if (preview) expect(preview.resolved).toBe(status === 0 ? stdout : undefined);
  }
  expect(errors).toEqual([]);
});
