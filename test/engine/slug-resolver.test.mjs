import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extentOf } from '../../shared/formats/slug/extent';
import { openMemory } from '../support/memory.mjs';
import { agentSkill, skillr } from '../support/skills.mjs';

const SLUGS = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'constructor'];

/** The specification's algorithm, step for step. */
function specified(skills, slug, visited = [], depth = 0) {
  const { includes, body } = skills.get(slug);
  if (depth > 5) return `<!-- Include depth limit exceeded -->\n\n${body}`;
  const path = [...visited, slug];
  const sections = includes.map((include) => {
    if (path.includes(include)) return `<!-- Circular include skipped: ${include} -->`;
    if (!skills.has(include)) return `<!-- Include not found: ${include} -->`;
    return specified(skills, include, [...path], depth + 1);
  });
  return [...sections, body].filter((section) => section !== '').join('\n\n');
}

const graphs = fc
  .array(fc.record({ includes: fc.array(fc.constantFrom(...SLUGS), { maxLength: 3 }), isEmpty: fc.boolean() }), {
    minLength: 1,
    maxLength: SLUGS.length,
    size: 'max',
  })
  .chain((skills) =>
    fc.boolean().map((isChain) => {
      // Random edges alone rarely reach the depth limit.
      const entries = skills.map(({ includes, isEmpty }, index) => [
        SLUGS[index],
        {
          includes: isChain ? [SLUGS[(index + 1) % SLUGS.length], ...includes.slice(2)] : includes,
          body: isEmpty ? '' : `Text ${index}.`,
        },
      ]);
      return new Map(entries);
    }),
  );

function open(file, skills) {
  const files = [...skills].map(([slug, { includes, body }]) => file(slug, includes, body));
  return { memory: openMemory(Object.assign({}, ...files)), pathOf: (slug) => Object.keys(file(slug))[0] };
}

test.each([skillr, agentSkill])('%o resolves as the specification does', (file) => {
  fc.assert(
    fc.property(graphs, (skills) => {
      const { memory, pathOf } = open(file, skills);
      for (const slug of skills.keys()) expect(memory.resolve(pathOf(slug)).text).toBe(specified(skills, slug));
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('a skill is marked too deep exactly when its text is cut, and its size is known without expanding it', () => {
  fc.assert(
    fc.property(graphs, (skills) => {
      const { memory, pathOf } = open(skillr, skills);
      const marked = memory.diagnostics().filter(({ code }) => code === 'include-depth');
      for (const slug of skills.keys()) {
        const text = specified(skills, slug);
        expect(marked.some(({ file }) => file === pathOf(slug))).toBe(text.includes('depth limit'));
        expect(extentOf(memory.source(pathOf(slug)), 0).characters).toBe(text === '' ? 0 : text.length + 2);
      }
    }),
    { seed: 2, numRuns: 400 },
  );
});

test('exactly the entries that lead back are marked as circular', () => {
  fc.assert(
    fc.property(graphs, (skills) => {
      const leadsTo = (from, goal) => {
        const reached = new Set([from]);
        for (const slug of reached) for (const next of skills.get(slug)?.includes ?? []) reached.add(next);
        return reached.has(goal);
      };
      const { memory, pathOf } = open(skillr, skills);
      const expected = [...skills].flatMap(([slug, { includes }]) =>
        includes
          .filter((include) => include !== slug && leadsTo(include, slug))
          .map((include) => `${pathOf(slug)} include-cycle «${include}»`),
      );
      expect(
        memory
          .marks()
          .filter((mark) => mark.includes('include-cycle'))
          .sort(),
      ).toEqual(expected.sort());
    }),
    { seed: 3, numRuns: 400 },
  );
});

test('a cycle is named hop by hop, and a miss names the project that has the skill', () => {
  const [[, elsewhere]] = Object.entries(skillr('tone'));
  const memory = openMemory({
    ...skillr('a', ['b', 'tone']),
    ...skillr('b', ['c']),
    ...skillr('c', ['a']),
    'other/.skillr/skills/tone.md': elsewhere,
  });
  expect(memory.diagnostics().slice(0, 2)).toMatchObject([
    { message: expect.stringContaining('Circular dependency: a -> b -> c -> a') },
    { message: expect.stringContaining('other/.skillr/skills has it') },
  ]);
});

test('a diamond is reported with both routes and its cost', () => {
  const memory = openMemory({
    ...skillr('top', ['left', 'right']),
    ...skillr('left', ['low']),
    ...skillr('right', ['low']),
    ...skillr('low', [], 'x'.repeat(400)),
  });
  expect(memory.diagnostics()).toMatchObject([{ code: 'include-diamond', severity: 'info', marked: 'right' }]);
  expect(memory.diagnostics()[0].message).toMatch(/top -> left -> low and top -> right -> low.* about 100 tokens/);
});

test('a word typed in a shared skill leaves the diamonds above it as they were', () => {
  const diamondsWith = (body) =>
    openMemory({ ...skillr('top', ['left', 'low']), ...skillr('left', ['low']), ...skillr('low', [], body) })
      .diagnostics()
      .map(({ message }) => message);
  const body = 'x'.repeat(4000);
  expect(diamondsWith(body)).toEqual([expect.stringContaining('about 1000 tokens')]);
  expect(diamondsWith(`${body} and more`)).toEqual(diamondsWith(body));
});
