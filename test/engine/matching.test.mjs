import { expect, test } from 'vitest';
import { bestMatches } from '../../shared/text/matching';

const many = (name) => Array.from({ length: 1000 }, (_, index) => name.replace('#', index));

test.each([
  ['tone', 'a-tone-#', 'tone-guide'],
  ['tone', 'tone-#.md', 'tone.md'],
  ['Tone', 'a-tone-#', 'tone'],
])('%j finds its best match behind a thousand like %j', (typed, crowd, best) => {
  const { matches } = bestMatches(
    typed,
    () => [...many(crowd), best],
    () => true,
  );
  expect(matches[0]).toBe(best);
});
