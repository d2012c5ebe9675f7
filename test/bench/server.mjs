import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { count, FLOOR_MILLISECONDS, median, ms, table, timed, times, warm } from './measure.mjs';
import { medianOf, Session } from './session.mjs';
import { discard, nameOf, workspace } from './workspaces.mjs';

const IN_INCLUDE = /(includes: \[|@use |\[\[)(\.\/)?skill-\d+/;
const BEFORE_NUMBER = /(includes: \[|@use |\[\[)(\.\/)?skill-/;
const IN_BODY = /Rules of/;
const BETWEEN_KEYS = () => sleep(20);
const floored = (milliseconds) => Math.max(milliseconds, FLOOR_MILLISECONDS);
const megabytes = (value) => `${Math.round(value)} MB`;

async function settledOn(generated, index = generated.size - 1) {
  warm(generated.root);
  const session = await new Session().open(generated, index);
  await session.settled();
  session.indexed = session.elapsed();
  const missing = [...session.diagnostics.values()].flat().filter(({ code }) => code === 'include-not-found');
  assert.equal(missing.length, generated.typos);
  return session;
}

export async function scale({ shapes = ['flat', 'folders', 'prompts', 'scripts'], largest }) {
  const headings = ['Indexed', 'Keystroke', 'Keystroke in an include', 'Completion', 'Peak memory'];
  const row = table('From 100 to 100,000 skills', 'Workspace', 'Skills', ...headings);
  for (const shape of shapes) {
    let smallest;
    for (const size of [100, 10_000, 100_000].filter((size) => size <= largest)) {
      const generated = workspace(shape, size);
      const session = await settledOn(generated);
      const figures = [
        await medianOf(30, BETWEEN_KEYS, () => session.type(session.after(IN_BODY), 'x')),
        await session.keystrokeInInclude(session.after(IN_INCLUDE), 15, BETWEEN_KEYS),
        await session.ask('textDocument/completion', session.at(session.after(BEFORE_NUMBER) + 1), /skill-/),
      ];
      smallest ??= figures;
      const cells = figures.map((time, index) => `${ms(time)} (${times(floored(time) / floored(smallest[index]))})`);
      row(generated.title, count(size), ms(session.indexed), ...cells, megabytes(session.peakMemory()));
      await session.stop();
      if (size > 10_000) discard(generated);
    }
  }
}

/** Each with what its answer has to hold, for a cursor on an include of the hub or on the hub's own name. */
function requestsOf(session, offset, project) {
  const { uri } = session;
  const cursor = session.at(offset);
  const whole = { ...cursor, range: { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } } };
  const item = { uri };
  return [
    ['textDocument/hover', cursor, /tokens|null/],
    ['textDocument/definition', cursor, /skill-|\[\]/],
    ['textDocument/documentLink', cursor, /skill-|\[\]/],
    ['textDocument/references', { ...cursor, context: { includeDeclaration: true } }, /skill-/],
    ['textDocument/rename', { ...cursor, newName: 'renamed' }, /renamed/],
    ['textDocument/codeLens', cursor, /tokens/],
    ['textDocument/inlayHint', whole, /tokens|\[\]/],
    ['textDocument/codeAction', { ...cursor, context: { diagnostics: [] } }, /Inline|\[\]/],
    ['callHierarchy/incomingCalls', { item }, /skill-|\[\]/],
    ['callHierarchy/outgoingCalls', { item }, /skill-|\[\]/],
    ['workspace/symbol', { query: 'skill-9' }, /skill-9/],
    ['workspace/willRenameFiles', { files: [{ oldUri: uri, newUri: uri.replace(/skill-\d+/, 'moved') }] }, /moved/],
    ['skillweave/preview', { uri }, /Rules of/],
    ['skillweave/projects', {}, /skillCount/],
    ['skillweave/skills', { project, offset: 0, limit: 100 }, /skill-/],
    ['skillweave/includes', { uri }, /skill-|\[\]/],
    ['skillweave/graph', { uri, neighbourhood: true }, /skill-/],
    ['skillweave/newSkill', { project, name: 'fresh' }, /fresh/],
  ];
}

export async function requests({ shapes: [shape] = ['flat'] }) {
  const columns = [];
  for (const [generated, index, pattern] of [
    [workspace(shape, 100), 99, IN_INCLUDE],
    [workspace(shape, 10_000), 9999, IN_INCLUDE],
    [workspace('hub', 10_000), 0, /id: skill/],
  ]) {
    const session = await settledOn(generated, index);
    const { project } = await session.request('skillweave/describe', { uri: session.uri });
    const first = await timed(() => session.request('textDocument/codeLens', session.at(0)));
    const column = new Map([['the first count of tokens', first.milliseconds]]);
    for (const [method, params, expected] of requestsOf(session, session.after(pattern), project))
      column.set(`\`${method}\``, await session.ask(method, params, expected, 7));
    columns.push(column);
    await session.stop();
  }
  const row = table('Requests', 'Request', '100 skills', '10,000 skills', 'A skill that 9,999 include');
  for (const name of columns[0].keys()) row(name, ...columns.map((column) => ms(column.get(name))));
}

/** Asks about the open file over and over until the server has settled, and gives each wait. */
async function waitsDuring(session, offset, disturb) {
  let isBusy = true;
  const done = Promise.resolve(disturb())
    .then(() => session.settled())
    .then(() => (isBusy = false));
  const waits = [];
  while (isBusy) {
    waits.push((await timed(() => session.request('textDocument/definition', session.at(offset)))).milliseconds);
    await sleep(2);
  }
  await done;
  return waits;
}

export async function busy() {
  const row = table('Waits while the server is busy', 'During', 'Requests', 'Median', 'Longest', 'Against idle');
  const hub = workspace('hub', 10_001);
  const session = await new Session().open(hub, 0);
  const during = (disturb) => waitsDuring(session, 0, disturb);
  const scan = await during(() => undefined);
  const idle = floored(await session.ask('textDocument/definition', session.at(0), /\[\]/));
  const report = (title, waits) =>
    row(title, waits.length, ms(median(waits)), ms(Math.max(...waits)), times(floored(Math.max(...waits)) / idle));
  report('the first scan of 10,000 skills', scan);

  report(
    'typing in a skill that 10,000 include',
    await during(() =>
      medianOf(
        20,
        () => sleep(80),
        () => session.type(session.after(IN_BODY), 'x'),
      ),
    ),
  );
  const paths = Array.from({ length: 5000 }, (_, index) => join(hub.root, hub.pathOf(index * 2 + 1)));
  for (const path of paths) appendFileSync(path, 'On another branch.\n');
  const changes = paths.map((path) => ({ uri: pathToFileURL(path).href, type: 2 }));
  report(
    'a branch switch of 5,000 files',
    await during(() => session.notify('workspace/didChangeWatchedFiles', { changes })),
  );
  assert.match((await session.request('skillweave/preview', { uri: changes[0].uri })).shown, /another branch/);
  await session.stop();
  discard(hub);
}

export async function marksman({ marksman: program }) {
  if (!program) return;
  const figuresOf = async (session, rounds, isOurs) => {
    const first = await session.firstDiagnostic;
    if (isOurs) await session.settled();
    const keystroke = await session.keystrokeInInclude(session.after(IN_INCLUDE), rounds, BETWEEN_KEYS);
    const cursor = session.at(session.after(BEFORE_NUMBER) + 1);
    const completion = await session.ask('textDocument/completion', cursor, new RegExp(nameOf('')));
    const memory = session.peakMemory();
    await session.stop();
    return [first, keystroke, completion, memory];
  };
  const [skills, pages] = [workspace('flat', 10_000), workspace('wiki', 10_000)];
  warm(skills.root);
  const ours = await figuresOf(await new Session().open(skills, 9999), 15, true);
  warm(pages.root);
  const theirs = await figuresOf(await new Session([program, 'server']).open(pages, 9999), 3);
  const row = table('Beside Marksman, at 10,000 files', 'Measure', 'Marksman', 'Skillweave', 'Ratio');
  for (const [index, title] of ['First diagnostic', 'Keystroke to diagnostic', 'Completion', 'Peak memory'].entries()) {
    const unit = index === 3 ? megabytes : ms;
    row(title, unit(theirs[index]), unit(ours[index]), times(theirs[index] / ours[index]));
  }
}
