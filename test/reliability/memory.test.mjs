import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { openMemory } from '../support/memory.mjs';
import { FORMATS } from '../support/skills.mjs';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
const heapSize = () => (collectGarbage(), process.memoryUsage().heapUsed);

test.each(FORMATS)('$title: memory is flat over 50,000 edits', { timeout: 180_000 }, ({ file, path }) => {
  const memory = openMemory({ ...file('low'), ...file('mid', ['low']), ...file('top', ['mid']) });
  const type = (from, to) => {
    for (let count = from; count < to; count++) {
      const includes = count % 2 ? ['low'] : ['low', `missing-${count}`];
      memory.edit(path('mid'), file('mid', includes, `Edit ${count}.`)[path('mid')]);
      memory.workspace.settle();
      if (count % 10 === 1) memory.resolve(path('top'));
    }
  };
  type(0, 5000);
  const before = heapSize();
  type(5000, 55_000);
  expect(heapSize() - before).toBeLessThan(1_000_000);
});
