import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rename } from '../../shared/refactor/rename';
import { applyEdits } from '../../shared/text/change';
import { isWithin, rebase } from '../../shared/text/paths';
import { openMemory, ROOT } from '../support/memory.mjs';
import { FORMATS } from '../support/skills.mjs';

const NAMES = ['n0', 'n1', 'n2', 'n3', 'n4'];
const FRESH = 'fresh-name';

const libraries = fc.record({
  includes: fc.array(fc.array(fc.constantFrom(...NAMES, 'gone'), { maxLength: 3 }), { minLength: 5, maxLength: 5 }),
  isAcyclic: fc.boolean(),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  renamed: fc.constantFrom(...NAMES),
});

function applied(files, { edits = [], moves = [] }) {
  return Object.fromEntries(
    Object.entries(files).map(([relative, text]) => {
      const path = `${ROOT}/${relative}`;
      const move = moves.find(({ from }) => isWithin(from, path));
      const edited = applyEdits(text, edits.find((file) => file.path === path)?.edits ?? []);
      return [(move ? rebase(path, move.from, move.to) : path).slice(ROOT.length + 1), edited];
    }),
  );
}

test.each(FORMATS)('$title: a rename to an unused name changes no resolved text but the name', ({ file, path }) => {
  let resolvedCount = 0;
  fc.assert(
    fc.property(libraries, ({ includes, isAcyclic, lineEnd, renamed }) => {
      const files = {};
      for (const [index, name] of NAMES.entries()) {
        const listed = includes[index].filter((other) => !isAcyclic || other > name);
        files[path(name)] = file(name, listed, `Text ${index}.`)[path(name)].replaceAll('\n', lineEnd);
      }
      const before = openMemory(files);
      const after = openMemory(applied(files, rename(before.source(path(renamed)), FRESH)));
      const withOldName = (text) => text?.replaceAll(FRESH, renamed);
      for (const name of NAMES) {
        const { text } = before.resolve(path(name));
        expect(withOldName(after.resolve(path(name === renamed ? FRESH : name)).text)).toBe(text);
        if (text !== undefined) resolvedCount++;
      }
      expect(after.marks().map(withOldName).sort()).toEqual(before.marks().sort());
    }),
    { seed: 4, numRuns: 200 },
  );
  expect(resolvedCount).toBeGreaterThan(300);
});
