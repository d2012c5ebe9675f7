// Wherever a build stops, every file is whole, old or new, and the next build finishes the job.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli.mjs';
import { folderWith, writeFiles } from '../support/folder.mjs';
import { agentSkill } from '../support/skills.mjs';
import { build, built, MARKER, settings, snapshot } from './support.mjs';

const INTERRUPTER = fileURLToPath(new URL('interrupter.cjs', import.meta.url));
const SETTINGS = settings({ build: { out: ['out'] } });

const outputOf = (sources) => snapshot(built({ ...SETTINGS, ...sources }).root, 'out');

function replaceSources(root, sources) {
  rmSync(join(root, 'skills'), { recursive: true, force: true });
  writeFiles(root, sources);
}

function expectWhole(root, ...versions) {
  for (const [path, text] of Object.entries(snapshot(root, 'out'))) {
    if (path.endsWith(MARKER)) expect(JSON.parse(text).version).toBe(1);
    else if (!path.endsWith('.tmp')) expect(versions.map((files) => files[path])).toContain(text);
  }
}

const OLD = {
  ...agentSkill('kept', [], 'Old.'),
  'skills/kept/old/a': 'a',
  ...agentSkill('gone'),
  'skills/gone/b/c': 'c',
};
const NEW = { ...agentSkill('kept', [], 'New.'), 'skills/kept/new/a': 'a', ...agentSkill('added') };
const LATER = agentSkill('kept', [], 'Later.');

test.each([
  ['kill', NEW],
  ['kill', LATER],
  ['full disk', NEW],
])('a %s at each change to the disk in turn (%#)', { timeout: 180_000 }, (by, next) => {
  const { root: start } = built({ ...SETTINGS, ...OLD });
  const [old, fresh, last] = [snapshot(start, 'out'), outputOf(NEW), outputOf(next)];
  replaceSources(start, NEW);
  for (let at = 1; ; at++) {
    const root = folderWith();
    cpSync(start, root, { recursive: true });
    const env = { ...process.env, INTERRUPT_AT: at, INTERRUPT_BY: by };
    const { status, stderr } = spawnSync(process.execPath, ['-r', INTERRUPTER, CLI, 'build'], { cwd: root, env });
    if (status === 0) return expect(at).toBeGreaterThan(15);
    if (by !== 'kill') expect([status, String(stderr)]).toEqual([1, expect.stringContaining('no space left')]);
    expectWhole(root, old, fresh);
    replaceSources(root, next);
    expect([at, build(root).status, snapshot(root, 'out')]).toEqual([at, 0, last]);
  }
});

test('builds that are killed from outside at random, one after the other', async () => {
  const version = (n) =>
    Object.assign(...Array.from({ length: 200 }, (_, i) => agentSkill(`s${i}`, [], `${n}`.repeat(5000))));
  const { root } = built({ ...SETTINGS, ...version(0) });
  let killed = 0;
  for (const [round, victim] of fc.sample(fc.integer({ min: 100, max: 140 }), { seed: 5, numRuns: 5 }).entries()) {
    writeFiles(root, version(round + 1));
    const child = spawn(process.execPath, [CLI, 'build'], { cwd: root, stdio: 'ignore' });
    const watcher = watch(join(root, `out/s${victim}`), () => child.kill('SIGKILL'));
    const [, signal] = await once(child, 'exit');
    watcher.close();
    if (signal) killed++;
    for (const [path, text] of Object.entries(snapshot(root, 'out')))
      if (path.endsWith('SKILL.md')) expect(text).toMatch(/\n(\d)\1{4999}\n$/);
  }
  expect(killed).toBeGreaterThan(0);
  expect([build(root).status, snapshot(root, 'out')]).toEqual([0, outputOf(version(5))]);
});
