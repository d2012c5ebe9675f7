import { expect, onTestFinished, test, vi } from 'vitest';
import { buildWorkspace } from '../../server/build/build';
import { disk, enginePath } from '../../server/disk/disk';
import { openFolders } from '../../server/open';
import { FORMATS } from '../../shared/formats/registry';
import { folderWith } from '../support/folder.mjs';
import { agentSkill, script, skillr } from '../support/skills.mjs';
import { built } from './support.mjs';

test('a source and its linked files are read twice at most, however many skills include it', async () => {
  const includers = Array.from({ length: 50 }, (_, n) => agentSkill(`s${n}`, ['part']));
  const { root } = built(Object.assign(agentSkill('part', [], '[a](a.md)'), { 'skills/part/a.md': '' }, ...includers));
  const reads = new Map();
  const read = (path) => reads.set(path, (reads.get(path) ?? 0) + 1) && disk.read(path);
  const result = await buildWorkspace(openFolders([enginePath(root)], { ...disk, read }), {});
  expect(result).toMatchObject({ written: 0, unchanged: 102 });
  expect(reads.size).toBe(52);
  expect(Math.max(...reads.values())).toBeLessThanOrEqual(2);
});

async function callsOf(method, files, options = {}) {
  const spies = FORMATS.map((format) => vi.spyOn(format, method));
  onTestFinished(() => vi.restoreAllMocks());
  const result = await buildWorkspace(openFolders([enginePath(folderWith(files))]), options);
  return { ...result, calls: spies.flatMap(({ mock }) => mock.calls.map(([{ summary }]) => summary.name)) };
}

const fifty = (fileOf) => Object.assign({}, ...Array.from({ length: 50 }, (_, n) => fileOf(n)));

test.each([skillr, script])('a shared part is checked twice at most', async (file) => {
  const { written, calls } = await callsOf('check', {
    ...fifty((n) => file(`s${n}`, ['part'])),
    ...file('part', [], '{{x}}'),
  });
  expect(written).toBeGreaterThanOrEqual(100);
  expect([1, 2]).toContain(calls.filter((name) => name === 'part').length);
});

test.each([skillr, script])('nothing on a cycle or above one is resolved', async (file) => {
  const ring = fifty((n) => file(`s${n}`, [`s${(n + 1) % 50}`]));
  const { calls } = await callsOf('resolve', { ...ring, ...file('top', ['s0']), ...file('sound') });
  expect(calls).toEqual(['sound']);
});

test('a lenient build tries one of the skills that all include each other', async () => {
  const all = Array.from({ length: 50 }, (_, n) => `s${n}`);
  const { calls, written } = await callsOf(
    'resolve',
    fifty((n) => skillr(`s${n}`, all)),
    { lenient: true },
  );
  expect([calls, written]).toEqual([['s0'], 0]);
});

test('skills for whose repeats there is no room are not resolved', async () => {
  const { calls } = await callsOf('resolve', {
    ...skillr('low', [], ''),
    ...skillr('mid', Array(480).fill('low'), ''),
    ...fifty((n) => skillr(`s${n}`, Array(480).fill('mid'))),
  });
  expect(calls).toEqual(['low', 'mid', 's0', 's1']);
});
