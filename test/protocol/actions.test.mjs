import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serve } from '../support/lsp.mjs';
import { agentSkill, FORMATS, prompt, skillr, withCursor } from '../support/skills.mjs';

const actionsAt = (editor) => editor.ask('textDocument/codeAction', { context: { diagnostics: [] } });

async function choose(editor, title) {
  const actions = await actionsAt(editor);
  const action = actions.find((action) => action.title.startsWith(title));
  expect(action, actions.map(({ title }) => title).join(' | ')).toBeDefined();
  await (action.edit ? editor.apply(action.edit) : editor.request('workspace/executeCommand', action.command));
  return action;
}

describe.each(FORMATS)('$title', ({ file, path, written }) => {
  const typo = () => serve({ ...file('safety'), ...withCursor(file('reply', ['safty']), written('safty')) });

  test('a mistyped include is changed to the nearest name', async () => {
    const editor = await typo();
    expect((await choose(editor, `Change to "${written('safety')}"`)).isPreferred).toBe(true);
    expect(editor.text(path('reply'))).toBe(file('reply', ['safety'])[path('reply')]);
  });

  test('a missing skill is created, valid', async () => {
    const editor = await typo();
    await choose(editor, `Create ${path('safty')}`);
    expect(await editor.marks()).toEqual([]);
  });

  test('removing a missing include is never the preferred fix', async () => {
    const actions = await actionsAt(await serve(withCursor(file('reply', ['gone']), written('gone'))));
    expect(actions.find(({ title }) => title.startsWith('Remove')).isPreferred).toBe(false);
  });

  test.each([
    ['self', { ...withCursor(file('a', ['b', 'a']), written('a'), 'last'), ...file('b') }],
    ['circular', { ...withCursor(file('a', ['b', 'ring']), written('ring')), ...file('b'), ...file('ring', ['a']) }],
    ['duplicate', { ...withCursor(file('a', ['b', 'b']), written('b'), 'last'), ...file('b') }],
    ['redundant', { ...withCursor(file('a', ['b', 'low']), written('low')), ...file('b', ['low']), ...file('low') }],
  ])('a %s entry is removed', async (_, files) => {
    const editor = await serve(files);
    await choose(editor, 'Remove');
    expect(editor.text(path('a'))).toBe(file('a', ['b'])[path('a')]);
    expect(await editor.marks()).toEqual([]);
  });

  test('a selection is extracted into a skill that is included', async () => {
    const editor = await serve(file('reply', [], '$0Never share keys.$1 Be brief.'));
    const { title } = await choose(editor, 'Extract into the new skill "never-share-keys"');
    expect(editor.text(path('never-share-keys'))).toContain('Never share keys.');
    expect(editor.text(path('reply'))).not.toContain('Never share keys.');
    expect(await editor.marks()).toEqual([]);
    const { resolved } = await editor.preview(path('reply'));
    const isReordered = resolved.indexOf('Never share keys.') > resolved.indexOf('Be brief.');
    expect(resolved).toContain('Never share keys.');
    expect(title.includes('(moves it')).toBe(isReordered);
  });

  test('an include is inlined', async () => {
    const editor = await serve({ ...file('tone'), ...withCursor(file('reply', ['tone']), written('tone')) });
    await choose(editor, 'Inline');
    expect(editor.text(path('reply'))).toContain('Body of tone.');
    expect(await editor.ask('textDocument/documentLink')).toEqual([]);
    expect(await editor.marks()).toEqual([]);
  });
});

const SKILL = 'skills/a/SKILL.md';
const PROMPT = 'prompts/a.md';
const SAYS = '# System instructions\n\n';

test.each([
  ['Turn into a list', SKILL, 'name: a\ndescription: A\nincludes: $0b, c', 'includes: [b, c]'],
  ['Quote the description', SKILL, 'name: a\ndescription: Use $0when: asked', 'description: "Use when: asked"'],
  ['Change the name to "a"', SKILL, "name: '$0Alpha'\ndescription: A", "name: 'a'"],
  ['Add "description"', SKILL, '$0name: a', 'description: Say'],
  ['Add "name"', '.skillr/skills/a.md', '$0id: a', 'name: a'],
  ['Change the id to "a"', '.skillr/skills/a.md', 'id: $0z\nname: A', 'id: a'],
  ['Add "id"', PROMPT, '$0schema_version: 1', 'id: a'],
])('%s in %s', async (title, path, header, expected) => {
  // A missing field is marked on the opening fence.
  const marked = header.startsWith('$0') ? `$0---\n${header.slice(2)}` : `---\n${header}`;
  const editor = await serve({ [path]: `${marked}\n---\n${SAYS}Text.\n`, ...agentSkill('b'), ...agentSkill('c') });
  await choose(editor, title);
  expect(editor.text(path)).toContain(expected);
  expect(await editor.marks()).toEqual([]);
});

test('a byte order mark is removed on disk', async () => {
  const text = agentSkill('a')[SKILL];
  const editor = await serve({ [SKILL]: `\uFEFF${text}` });
  editor.cursor = {
    textDocument: { uri: editor.uri(SKILL) },
    range: editor.diagnostics.get(editor.uri(SKILL))[0].range,
  };
  await editor.edit(SKILL);
  await choose(editor, 'Remove the byte order mark');
  expect(readFileSync(join(editor.root, SKILL), 'utf8')).toBe(text);
  expect(await editor.marks()).toEqual([]);
});

test('skills with includes are moved out of the folder that agents read', async () => {
  const files = Object.entries({ ...withCursor(agentSkill('top', ['low']), 'low'), ...agentSkill('low') });
  const editor = await serve(Object.fromEntries(files.map(([path, text]) => [`.claude/${path}`, text])));
  await choose(editor, 'Move to skills/');
  expect([editor.exists('skills/top/SKILL.md'), editor.exists('skills/low/SKILL.md')]).toEqual([true, true]);
  expect(await editor.marks()).toEqual([]);
});

test('both fixes make PromptOpsKit read what the preview shows', async () => {
  const editor = await serve({
    'prompts/defaults.md': `---\n---\n${SAYS}Be safe.\n`,
    'prompts/sub/defaults.md': '$0---\nmodel: m\n---\n',
    'prompts/sub/a.md': '---\nid: a\n---\n# Prompt template\n```sh\n# count\nwc\n```\n',
  });
  await choose(editor, 'Copy the instructions');
  const uri = editor.uri('prompts/sub/a.md');
  editor.cursor = { textDocument: { uri }, range: editor.diagnostics.get(uri)[0].range };
  await choose(editor, 'Indent the line');
  expect(editor.text('prompts/sub/defaults.md')).toBe(`---\nmodel: m\n---\n\n${SAYS}Be safe.\n`);
  expect(await editor.marks()).toEqual([]);
});

test('extracting says so when it moves text ahead of other text', async () => {
  const editor = await serve(skillr('reply', [], 'First.\n\n$0Second {{x}}.$1\n\nThird.'));
  const { title } = await choose(editor, 'Extract');
  expect(title).toBe('Extract into the new skill "second-x" (moves it ahead of the text above)');
  expect((await editor.preview('.skillr/skills/reply.md')).resolved).toBe('Second {{x}}.\n\nFirst.\n\nThird.');
  expect(await editor.marks()).toEqual([]);
});

test('extracting from a prompt keeps the includes that it inherited', async () => {
  const editor = await serve({
    'prompts/defaults.md': '---\nincludes: [./safety.md]\n---\n',
    ...prompt('safety'),
    ...prompt('reply', [], '$0Greet.$1\n\nAnswer.'),
  });
  const before = await editor.preview('prompts/reply.md');
  await choose(editor, 'Extract');
  expect((await editor.preview('prompts/reply.md')).resolved).toBe(before.resolved);
});

test.each([skillr, agentSkill, prompt])('inlining the last include leaves the text as it was: %o', async (file) => {
  const top = withCursor(file('top', ['first', 'mid']), 'mid');
  const editor = await serve({ ...top, ...file('first'), ...file('mid', ['low']), ...file('low') });
  const [path] = Object.keys(top);
  const before = await editor.preview(path);
  await choose(editor, 'Inline');
  expect((await editor.preview(path)).resolved).toBe(before.resolved);
});
