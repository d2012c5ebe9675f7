import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { promptScript } from '../../shared/formats/promptscript/format';
import { Composed } from '../../shared/formats/promptscript/model/phase-text';
import { marks, skill } from './support.mjs';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
const heapSize = () => (collectGarbage(), process.memoryUsage().heapUsed);

// V8 copies a short slice, so only a long word can hold on to its file. Each @@ stands for a new one.
const SCRIPT = `@meta { id: "@@" syntax: "1.1.0" params: { @@: enum("@@") = "@@" } }
@use ./@@(@@: @@, only: ["@@"]) as @@
@@@ { @@: { @@: {{@@}} } - "@@ {{@@}}" range: enum("@@") @use ./@@ }
@skills { @@: { description: """@@""" content: "@@" @use ./@@ } }
@extend skills.@@ { @@: \${@@} }
@extend @@ { @@!: 1 @@ }
`;
const MARKDOWN = '---\nname: @@\ndescription: @@\nallowed-tools: @@ @@\n---\n{{@@}}\n';

test.each([
  ['a.prs', SCRIPT],
  ['a.md', MARKDOWN],
  ['promptscript.yaml', 'registry: { path: @@ }\nregistries: { @@: @@ }\n'],
])('the summary of %s does not hold on to its text', (name, template) => {
  let words = 0;
  const [count, size] = [20, 500_000];
  const before = heapSize();
  const summaries = Array.from({ length: count }, () => {
    const text = `${template.replace(/@@(?!@)/g, () => `a_rather_long_word_${words++}`)}#${'x'.repeat(size)}`;
    return promptScript.summarise({ path: `/${name}`, text });
  });
  expect(heapSize() - before).toBeLessThan((count * size) / 4);
  expect(summaries).toHaveLength(count);
});

test('a text that is clearly within its limit, or clearly past it, is not put together', () => {
  const render = vi.spyOn(Composed.prototype, 'render');
  onTestFinished(() => render.mockRestore());
  const uses = (name) => Array.from({ length: 20 }, (_, index) => `@use ./${name} as ${name}${index}`).join(' ');
  const files = { top: skill('top', uses('a')), a: skill('a', uses('b')), b: skill('b', uses('c')), c: skill('c') };
  expect(marks(files)).toEqual(['top.prs output-too-large «./a»']);
  expect(render).not.toHaveBeenCalled();
});
