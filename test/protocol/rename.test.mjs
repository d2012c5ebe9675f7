import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serve } from '../support/lsp.mjs';
import { agentSkill, FORMATS, prompt, script, skillr, withCursor } from '../support/skills.mjs';

const rename = (editor, newName) => editor.ask('textDocument/rename', { newName });

function willMove(editor, ...moves) {
  const files = moves.map(([from, to]) => ({ oldUri: editor.uri(from), newUri: editor.uri(to) }));
  return editor.request('workspace/willRenameFiles', { files });
}

async function moveInExplorer(editor, from, to) {
  const edit = await willMove(editor, [from, to]);
  if (edit) await editor.apply(edit);
  await editor.move(from, to);
}

describe.each(FORMATS)('$title', ({ file, path, written }) => {
  const library = () =>
    serve({
      ...file('base'),
      ...file('tone', ['base'], 'Be kind.'),
      ...withCursor(file('reply', ['tone']), written('tone')),
      ...file('triage', ['tone']),
    });

  test('a rename moves the file and changes every includer', async () => {
    const editor = await library();
    expect((await editor.ask('textDocument/prepareRename')).placeholder).toBe('tone');
    await editor.apply(await rename(editor, 'voice'));
    expect([editor.exists(path('tone')), editor.exists(path('voice'))]).toEqual([false, true]);
    expect(editor.text(path('triage'))).toBe(file('triage', ['voice'])[path('triage')]);
    expect(editor.text(path('voice'))).toMatch(/(id|name): "?voice/);
    expect(await editor.marks()).toEqual([]);
    expect((await editor.preview(path('reply'))).resolved).toContain('Be kind.');
  });

  test('a taken or invalid name is refused with the reason', async () => {
    const editor = await library();
    await expect(rename(editor, 'base')).rejects.toThrow(`"base" is taken by ${path('base')}`);
    for (const name of ['../out', 'a/b', '', 'BASE'])
      await expect(rename(editor, name)).rejects.toThrow(/Cannot rename/);
  });

  test('the move of our own rename is not repaired a second time', async () => {
    const editor = await library();
    const { oldUri, newUri } = (await rename(editor, 'voice')).documentChanges.at(-1);
    expect(await editor.request('workspace/willRenameFiles', { files: [{ oldUri, newUri }] })).toBeNull();
  });

  test('a rename in the Explorer repairs the includers', async () => {
    const editor = await library();
    await moveInExplorer(editor, ...['tone', 'voice'].map((name) => path(name).replace('/SKILL.md', '')));
    expect(editor.text(path('triage'))).toBe(file('triage', ['voice'])[path('triage')]);
    expect(await editor.marks()).toEqual([]);
  });

  test('an includer that git ignores is changed too', async () => {
    const editor = await serve({
      '.gitignore': 'mine*\n',
      ...file('tone'),
      ...file('mine', ['tone']),
      ...withCursor(file('reply', ['tone']), written('tone')),
    });
    await editor.apply(await rename(editor, 'voice'));
    expect(editor.text(path('mine'))).toBe(file('mine', ['voice'])[path('mine')]);
  });
});

test('a rename keeps quotes, comments and line ends', async () => {
  const includer = (slug, includes) => `---\r\nname: ${slug}\r\ndescription: 😀 tone\r\n${includes}\r\n---\r\ntone\r\n`;
  const files = (name) => ({
    'skills/a/SKILL.md': includer('a', `includes: ['${name}', "b"] # tone`),
    'skills/b/SKILL.md': includer('b', `includes:\r\n  # tone\r\n  - "${name}"   # why`),
    'skills/c/SKILL.md': includer('c', `metadata:\r\n  includes: b, ${name}`),
  });
  const editor = await serve({
    ...files('tone'),
    'skills/tone/SKILL.md': "---\nname: 'to$0ne'\ndescription: T\n---\n",
  });
  await editor.apply(await rename(editor, 'voice'));
  for (const [path, text] of Object.entries(files('voice'))) expect(editor.text(path)).toBe(text);
  expect(editor.text('skills/voice/SKILL.md')).toContain("name: 'voice'");
});

test('a name that YAML would not read as a string gets quotes', async () => {
  const editor = await serve({ ...skillr('tone'), ...withCursor(skillr('reply', ['tone']), 'tone') });
  await editor.apply(await rename(editor, '404'));
  expect(editor.text('.skillr/skills/reply.md')).toContain('includes: ["404"]');
  expect(await editor.marks()).toEqual([]);
});

test('a Skillr slug is taken by a folder as well as by a file', async () => {
  const editor = await serve({
    '.skillr/skills/voice/skill.md': '---\nid: voice\nname: Voice\n---\n',
    ...withCursor(skillr('tone'), 'tone'),
  });
  await expect(rename(editor, 'voice')).rejects.toThrow('is taken by .skillr/skills/voice/skill.md');
});

test('a rename leaves a namesake in another project alone', async () => {
  const elsewhere = Object.entries({ ...agentSkill('tone'), ...agentSkill('reply', ['tone']) });
  const editor = await serve({
    ...Object.fromEntries(elsewhere.map(([path, text]) => [`other/${path}`, text])),
    ...withCursor(agentSkill('tone'), 'tone'),
  });
  const { documentChanges } = await rename(editor, 'voice');
  expect(documentChanges.map((change) => editor.path(change.oldUri ?? change.textDocument.uri))).toEqual([
    'skills/tone/SKILL.md',
    'skills/tone',
  ]);
});

test('a rename that would break a link is refused', async () => {
  const editor = await serve({ ...withCursor(agentSkill('tone'), 'tone'), '.claude/skills/notes.txt': '' });
  symlinkSync('../../skills/tone', join(editor.root, '.claude/skills/tone'));
  await editor.watcherSaw('.claude/skills/tone');
  await expect(rename(editor, 'voice')).rejects.toThrow('.claude/skills/tone is a link to this skill');
});

test('a client that cannot move files gets no half of a rename', async () => {
  const editor = await serve(withCursor(agentSkill('tone'), 'tone'), { capabilities: {} });
  await expect(rename(editor, 'voice')).rejects.toThrow('this editor cannot');
});

describe.each([
  ['PromptOpsKit', prompt, 'prompts', '.md', '.md'],
  ['PromptScript', script, 'scripts', '.prs', ''],
])('moving in %s', (_, file, folder, extension, writtenExtension) => {
  const library = () => serve({ ...file('base'), ...file('tone', ['base']), ...file('reply', ['tone']) });

  test('repairs the paths to and from a file', async () => {
    const editor = await library();
    await moveInExplorer(editor, `${folder}/tone${extension}`, `${folder}/parts/tone${extension}`);
    expect(editor.text(`${folder}/reply${extension}`)).toContain(`./parts/tone${writtenExtension}`);
    expect(editor.text(`${folder}/parts/tone${extension}`)).toContain(`../base${writtenExtension}`);
    expect(await editor.marks()).toEqual([]);

    await moveInExplorer(editor, `${folder}/parts`, `${folder}/deep/er`);
    expect(editor.text(`${folder}/reply${extension}`)).toContain(`./deep/er/tone${writtenExtension}`);
    expect(editor.text(`${folder}/deep/er/tone${extension}`)).toContain(`../../base${writtenExtension}`);
    expect(await editor.marks()).toEqual([]);
  });

  test('changes no path between files that move together', async () => {
    const editor = await library();
    expect(await willMove(editor, [folder, `app/${folder}`])).toBeNull();
  });
});
