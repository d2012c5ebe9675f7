// Speed is guarded by counting what the engine reads and checks, which no busy machine can change.
import { describe, expect, test } from 'vitest';
import { rename } from '../../shared/refactor/rename';
import { openMemory } from '../support/memory.mjs';
import { FORMATS } from '../support/skills.mjs';

const SIZE = 300;

describe.each(FORMATS)('$title', ({ file, path }) => {
  function library() {
    const users = Array.from({ length: SIZE }, (_, index) => file(`user-${index}`, ['hub']));
    return openMemory(Object.assign({ ...file('hub'), ...file('low'), ...file('top', ['low']) }, ...users));
  }

  function costOf(memory, action) {
    const { reads, listings } = memory.disk;
    const owner = memory.source(path('hub')).format;
    const { summarise } = owner;
    let [parses, checks] = [0, 0];
    owner.summarise = (...given) => (parses++, summarise(...given));
    try {
      action();
      while (!memory.workspace.isSettled) if (memory.workspace.step()) checks++;
    } finally {
      owner.summarise = summarise;
    }
    return { reads: memory.disk.reads - reads, listings: memory.disk.listings - listings, parses, checks };
  }

  const type = (memory, name, ...parts) => memory.edit(path(name), file(name, ...parts)[path(name)]);
  function opened(name) {
    const memory = library();
    memory.edit(path(name), memory.source(path(name)).text());
    memory.diagnostics();
    return memory;
  }

  test('a scan reads each file once', () => {
    expect(library().disk.reads).toBe(SIZE + 3);
  });

  test('a keystroke parses one file and reads none, also when it changes an include', () => {
    const memory = opened('top');
    const cost = costOf(memory, () => type(memory, 'top', ['hub']));
    expect(cost).toEqual({ reads: 0, listings: 0, parses: 1, checks: 1 });
  });

  test('editing a skill that many include reads and parses none of them', () => {
    const memory = opened('hub');
    expect(costOf(memory, () => type(memory, 'hub', ['low'], 'More.'))).toMatchObject({ reads: 0, parses: 1 });
  });

  test('resolving and renaming read only the files that they show or change', () => {
    const memory = library();
    expect(costOf(memory, () => memory.resolve(path('user-1'))).reads).toBeLessThanOrEqual(2);
    expect(costOf(memory, () => rename(memory.source(path('low')), 'lower')).reads).toBeLessThanOrEqual(2);
  });
});
