// Real files that others published. They are not part of this project, so this runs only where they lie beside it.
import { expect, test } from 'vitest';
import { corpus } from '../support/corpus.mjs';
import { openMemory } from '../support/memory.mjs';

const skills = corpus('agent-skills');

test.runIf(skills)('real Agent Skills resolve, and only those that break the standard are marked', () => {
  const memory = openMemory(skills);
  const faults = memory.diagnostics().filter(({ severity }) => severity !== 'info');
  const count = (code) => faults.filter((fault) => fault.code === code).length;
  expect(Object.fromEntries(faults.map(({ code }) => [code, count(code)]))).toEqual({
    'field-invalid': 5,
    'frontmatter-invalid': 17,
    'slug-mismatch': 37,
  });
  const refused = Object.keys(skills).filter((path) => memory.resolve(path).refused);
  const broken = faults.filter(({ code, range }) => code === 'frontmatter-invalid' && range.start.line > 0);
  expect(refused.sort()).toEqual(broken.map(({ file }) => file).sort());
});
