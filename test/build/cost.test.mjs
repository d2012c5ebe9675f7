import { expect, test } from 'vitest';
import { buildWorkspace } from '../../server/build/build';
import { disk, enginePath } from '../../server/disk/disk';
import { openFolders } from '../../server/open';
import { agentSkill } from '../support/skills.mjs';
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
