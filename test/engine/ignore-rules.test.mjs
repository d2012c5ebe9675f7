import fc from 'fast-check';
import ignore from 'ignore';
import { expect, test } from 'vitest';
import { agentSkill } from '../support/skills.mjs';
import { openMemory } from '../support/memory.mjs';

const PIECES = ['*', '**', '/', 'skills', 'a', 'b.x', 'SKILL', '.md', 'md', '.m?', '[Sa]', '\\.', '.log', ' ', '#'];
const pattern = fc
  .tuple(fc.constantFrom('', '!'), fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }))
  .map(([negation, pieces]) => negation + pieces.join(''));

const FILES = { ...agentSkill('a'), ...agentSkill('b.x'), 'SKILL.md': '' };

function scanned(patterns) {
  const { workspace } = openMemory({ ...FILES, '.gitignore': patterns.join('\r\n') });
  return [...workspace.index.catalog.all()].map(({ label }) => label).sort();
}

test('leaving out the patterns that cannot match a file changes nothing', () => {
  fc.assert(
    fc.property(fc.array(pattern, { maxLength: 4 }), (patterns) => {
      const whole = ignore({ ignoreCase: false }).add(patterns);
      expect(scanned(patterns)).toEqual(whole.filter(Object.keys(FILES)).sort());
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a list that ignores all, and lets folders and skills back in', () => {
  expect(scanned(['*', '!*/', '!SKILL.md'])).toEqual(Object.keys(FILES).sort());
});
