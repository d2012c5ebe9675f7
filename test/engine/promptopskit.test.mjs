import { expect, test } from 'vitest';
import { openMemory } from '../support/memory.mjs';
import { prompt } from '../support/skills.mjs';

const SAYS = '# System instructions\n\n';
const file = (header, body) => `---\n${header}\n---\n\n${body}\n`;

test('shared instructions come first, and the includes are gone from the result', () => {
  const memory = openMemory({
    'shared/tone.md': file('id: shared/tone\nschema_version: 1', `${SAYS}Be polite.`),
    'support/reply.md': file(
      'id: support/reply\nschema_version: 1\nprovider: openai\nincludes:\n  - ../shared/tone.md',
      `${SAYS}Handle requests.\n\n# Prompt template\n\n{{ user_message }}`,
    ),
  });
  const { text, properties } = memory.resolve('support/reply.md');
  expect(text).toBe('Be polite.\n\nHandle requests.');
  expect(properties).toEqual({ id: 'support/reply', provider: 'openai', promptTemplate: '{{ user_message }}' });
});

test('a fragment that its own defaults include skips that entry, and is not circular', () => {
  const memory = openMemory({
    'prompts/defaults.md': file('includes: [./pack.md, ./tone.md]', ''),
    ...prompt('pack', ['safety']),
    ...prompt('safety'),
    ...prompt('tone'),
  });
  expect(memory.marks()).toEqual([]);
  expect(memory.resolve('prompts/safety.md').text).toBe('Body of tone.\n\nBody of safety.');
});

test('broken defaults fail every prompt below, and are reported once', () => {
  const memory = openMemory({ 'prompts/defaults.md': file('provider: pigeon', ''), ...prompt('a'), ...prompt('x/b') });
  expect(memory.marks()).toEqual(['prompts/defaults.md field-invalid «pigeon»']);
  expect(memory.resolve('prompts/x/b.md')).toMatchObject({ refused: true, faults: [{ code: 'field-invalid' }] });
});

test('a missing inherited include stops only the prompts that inherit it', () => {
  const memory = openMemory({
    'prompts/defaults.md': file('includes: [./gone.md]', ''),
    ...prompt('heir'),
    'prompts/own.md': file('id: own\nincludes: []', `${SAYS}Mine.`),
  });
  expect(memory.resolve('prompts/heir.md').refused).toBe(true);
  expect(memory.resolve('prompts/own.md')).toMatchObject({ text: 'Mine.', faults: [] });
});

test('an empty section replaces the default instructions', () => {
  const memory = openMemory({
    'prompts/defaults.md': file('', `${SAYS}Default.`),
    'prompts/a.md': file('id: a', `${SAYS}# Prompt template\n\nAsk.`),
  });
  expect(memory.resolve('prompts/a.md').text).toBe('');
});

test('defaults reach across a gap in a library, and not outside one', () => {
  const files = (top) => ({
    [`${top}/defaults.md`]: file('provider: openai', ''),
    [`${top}/gap/near/defaults.md`]: file('model: m', ''),
    [`${top}/gap/near/a.md`]: file('id: a\nschema_version: 1', `${SAYS}A.`),
  });
  expect(openMemory(files('prompts')).resolve('prompts/gap/near/a.md').properties.provider).toBe('openai');
  expect(openMemory(files('lib')).resolve('lib/gap/near/a.md').properties).toEqual({ id: 'a', model: 'm' });
});

test.each([
  ['no frontmatter', `${SAYS}A.`, 'field-missing «»'],
  ['an empty id', file('id:', `${SAYS}A.`), 'field-missing «id»'],
  ['a number for an id', file('id: 7', `${SAYS}A.`), 'field-invalid «7»'],
  ['null for includes', file('id: a\nincludes:', `${SAYS}A.`), 'include-invalid «includes»'],
])('an included file with %s has one fault, and stops its includer', (_, text, mark) => {
  const memory = openMemory({ 'parts/a.md': text, ...prompt('top', ['../parts/a.md']) });
  expect(memory.marks()).toEqual([`parts/a.md ${mark}`]);
  expect(memory.resolve('prompts/top.md').refused).toBe(true);
});

test('a prompt with no text is reported, unless it inherits some', () => {
  const bare = { 'prompts/a.md': file('id: a\nschema_version: 1', '# Notes\n\nLater.') };
  expect(openMemory(bare).marks()).toEqual(['prompts/a.md field-missing «a»']);
  expect(openMemory({ ...bare, 'prompts/defaults.md': file('', `${SAYS}Default.`) }).marks()).toEqual([]);
});

test('a folder, a path outside and a plain defaults.md cannot be included', () => {
  const memory = openMemory({
    ...prompt('a', ['./sub', '../../secret.md', './defaults.md']),
    ...prompt('sub/b'),
    'prompts/defaults.md': file('model: m', ''),
  });
  expect(memory.marks()).toEqual([
    'prompts/a.md include-not-found «./sub»',
    'prompts/a.md include-outside «../../secret.md»',
    'prompts/a.md field-missing «./defaults.md»',
  ]);
});

test('values go in once and as they are, and names of JavaScript are ordinary', () => {
  const memory = openMemory(prompt('a', [], '{{ a | compress }} {{\nb }} {{ constructor }} {{ a | other }}'));
  expect(memory.resolve('prompts/a.md', { variables: { a: '{{ b }} $&', b: ' 2 ' } }).text).toBe(
    '{{ b }} $&  2  {{ constructor }} {{ a | other }}',
  );
});

test('a fence closes only with as many marks of its own kind', () => {
  const code = '````md\n```\n~~~~\n# inside\n````';
  const memory = openMemory(prompt('a', [], `${code}\n\n# Notes\n\nLeft out.`));
  expect(memory.resolve('prompts/a.md').text).toBe(code);
  expect(memory.marks()).toEqual(['prompts/a.md runtime-differs «# inside»']);
});
