import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { folderWith, writeFiles } from '../support/folder.mjs';
import { serve, serveFolder } from '../support/lsp.mjs';
import { agentSkill, FORMATS, prompt, skillr } from '../support/skills.mjs';

const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

describe.each(FORMATS)('$title', ({ file, path, written }) => {
  const mark = (name, include, code) => `${path(name)} «${written(include)}» ${code}`;

  test('closed files are reported', async () => {
    const editor = await serve({ ...file('a', ['gone']), ...file('b', ['b']) });
    expect(await editor.marks()).toEqual([mark('a', 'gone', 'include-not-found'), mark('b', 'b', 'include-self')]);
  });

  test('an unsaved edit that closes a cycle marks every file on it, until it is dropped', async () => {
    const editor = await serve({ ...file('a', ['b']), ...file('b', ['c']), ...file('c'), ...file('top', ['a']) });
    await editor.edit(path('c'), file('c', ['a'])[path('c')]);
    expect(await editor.marks()).toEqual(['ab', 'bc', 'ca'].map(([from, to]) => mark(from, to, 'include-cycle')));
    expect(editor.diagnostics.get(editor.uri(path('a')))[0].relatedInformation).toHaveLength(3);
    await editor.close(path('c'));
    expect(await editor.marks()).toEqual([]);
  });

  test('creating a skill clears its includers, and deleting it marks them', async () => {
    const editor = await serve(file('a', ['b']));
    writeFiles(editor.root, file('b'));
    await editor.watcherSaw(path('b'));
    expect(await editor.marks()).toEqual([]);
    rmSync(join(editor.root, path('b')));
    await editor.watcherSaw(path('b'));
    expect(await editor.marks()).toEqual([mark('a', 'b', 'include-not-found')]);
  });

  test('a moved folder takes its diagnostics along, though only the folder is reported', async () => {
    const editor = await serve(file('a', ['gone']));
    const [folder] = path('a').split('/');
    await editor.move(folder, `app/${folder}`);
    expect(await editor.marks()).toEqual([`app/${mark('a', 'gone', 'include-not-found')}`]);
  });

  const unwatching = [{ capabilities: {} }, { clientInfo: { name: 'helix' } }];
  test.each(unwatching)('changes on disk are noticed in a client that watches nothing: %j', async (client) => {
    const editor = await serve(file('a', ['b']), client);
    writeFiles(editor.root, file('b', ['gone']));
    await eventually(async () => expect(await editor.marks()).toEqual([mark('b', 'gone', 'include-not-found')]));
  });

  test('ranges are right after emoji, CRLF and a byte order mark', async () => {
    const text = file('a', ['gone'])[path('a')].replace('\n', '\n# 😀😀\n').replaceAll('\n', '\r\n');
    const editor = await serve({ [path('a')]: `\uFEFF${text}` });
    expect(await editor.marks()).toContain(mark('a', 'gone', 'include-not-found'));
  });

  test('a file outside the workspace folders is checked with its project while it is open', async () => {
    const editor = await serve({});
    const elsewhere = folderWith({ ...file('a', ['b', 'gone']), ...file('b') });
    const outside = join('..', elsewhere.split(/[\\/]/).at(-1), path('a'));
    await editor.edit(outside);
    expect(await editor.marks()).toEqual([`${outside} «${written('gone')}» include-not-found`]);
    await editor.close(outside);
    expect(await editor.marks()).toEqual([]);
  });
});

test('a diagnostic links to its entry in the manual', async () => {
  const editor = await serve(skillr('a', ['gone']));
  expect([...editor.diagnostics.values()].flat()).toMatchObject([
    { source: 'skillweave', codeDescription: { href: expect.stringMatching(/diagnostics\.md#include-not-found$/) } },
  ]);
});

test('the first scan shows progress, unless it finds no skill', async () => {
  for (const [files, expected] of [
    [skillr('a'), ['begin', 'end']],
    [{ 'README.md': '# Hello' }, []],
  ]) {
    const editor = await serveFolder(folderWith(files));
    const kinds = [];
    editor.on('$/progress', ({ value }) => kinds.push(value.kind));
    await editor.settled();
    await eventually(() => expect(kinds).toEqual(expected));
  }
});

test('editing defaults.md rechecks the prompts below it', async () => {
  const defaults = (name) => `---\ncontext:\n  inputs: [${name}]\n---\n`;
  const editor = await serve({ 'prompts/defaults.md': defaults('user'), ...prompt('sub/a', [], 'Hi {{ user }}') });
  expect(await editor.marks()).toEqual([]);
  await editor.edit('prompts/defaults.md', defaults('customer'));
  expect(await editor.marks()).toEqual(['prompts/sub/a.md «{{ user }}» variable-undefined']);
});

test('skillweave.json and .gitignore take effect when they are saved', async () => {
  const editor = await serve({ ...skillr('a', ['gone']), ...agentSkill('b', ['gone']) });
  writeFiles(editor.root, {
    '.gitignore': '/skills/',
    'skillweave.json': '{"severity":{"include-not-found":"error"}}',
  });
  await editor.watcherSaw('.gitignore', 'skillweave.json');
  expect(await editor.marks()).toEqual(['.skillr/skills/a.md «gone» include-not-found']);
  expect(editor.diagnostics.get(editor.uri('.skillr/skills/a.md'))[0].severity).toBe(1);
});

test('workspace folders come and go', async () => {
  const editor = await serve(skillr('a', ['gone']));
  const folder = { uri: editor.uri(''), name: 'root' };
  await editor.notify('workspace/didChangeWorkspaceFolders', { event: { added: [], removed: [folder] } });
  expect(await editor.marks()).toEqual([]);
  await editor.notify('workspace/didChangeWorkspaceFolders', { event: { added: [folder], removed: [] } });
  expect(await editor.marks()).toHaveLength(1);
});

test('one file is one file, however its URI is spelled', async () => {
  const path = 'café @#1/skills/a/SKILL.md';
  const text = (includes) => Object.values(agentSkill('a', includes))[0];
  const editor = await serve({ [path]: text(['gone']) });
  const uri = editor.uri(path).replace('%40', '@').replace('%C3%A9', '%c3%a9');
  await editor.notify('textDocument/didOpen', {
    textDocument: { uri, languageId: 'skill', version: 1, text: text(['a']) },
  });
  await editor.settled();
  const codes = [...editor.diagnostics].flatMap(([uri, found]) => found.map(({ code }) => [uri, code]));
  expect(codes).toEqual([[uri, 'include-self']]);
});

test('a file that is opened through a link is the same file', async () => {
  const root = folderWith({ ...agentSkill('low'), ...agentSkill('top', ['low']) });
  symlinkSync('skills', join(root, 'linked'));
  const editor = await serveFolder(root);
  await editor.edit('linked/low/SKILL.md', Object.values(agentSkill('low', ['top']))[0]);
  expect(await editor.marks()).toEqual([
    'linked/low/SKILL.md «top» include-cycle',
    'skills/top/SKILL.md «low» include-cycle',
  ]);
});

test('of too many faults in one file, the gravest are sent and the rest counted', async () => {
  const missing = Array.from({ length: 1500 }, (_, index) => `gone-${index}`);
  const editor = await serve(skillr('a', [...missing, 'a']));
  await editor.settled();
  const [sent] = editor.diagnostics.values();
  expect([sent.length, sent[0].code]).toEqual([1000, 'include-self']);
  expect(sent.at(-1).message).toContain('501 more faults');
});

test.runIf(process.platform === 'linux')('a new folder is followed, though the client never watches it', async () => {
  const root = folderWith();
  const editor = await serveFolder(root);
  await editor.settled();
  writeFiles(root, skillr('a', ['late']));
  await editor.watcherSaw('.skillr');
  expect(await editor.marks()).toHaveLength(1);
  writeFiles(root, skillr('late'));
  await eventually(async () => expect(await editor.marks()).toEqual([]));
});
