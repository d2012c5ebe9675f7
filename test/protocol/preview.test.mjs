import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { skillweave } from '../support/cli.mjs';
import { CAPABILITIES } from '../support/client.mjs';
import { serve } from '../support/lsp.mjs';
import { FORMATS, prompt, skillr } from '../support/skills.mjs';

const textIn = ({ shown }, { range }) => TextDocument.create('', '', 0, shown).getText(range);

describe.each(FORMATS)('$title', ({ file, path }) => {
  const library = (options) => serve({ ...file('tone', [], 'Be kind.'), ...file('reply', ['tone']) }, options);

  test('is what the command line prints, and follows unsaved edits of what it includes', async () => {
    const editor = await library();
    const { stdout } = skillweave(editor.root, 'resolve', path('reply'));
    expect((await editor.preview(path('reply'))).resolved).toBe(stdout);
    const changed = editor.next('skillweave/changed');
    await editor.edit(path('tone'), file('tone', [], 'Be stern.')[path('tone')]);
    await changed;
    expect((await editor.preview(path('reply'))).resolved).toBe(stdout.replace('kind', 'stern'));
  });

  test('says where each part came from', async () => {
    const editor = await library();
    const preview = await editor.preview(path('reply'));
    const part = preview.parts.find(({ kind }) => kind === 'included');
    const origin = part.origins.find((origin) => textIn(preview, origin) === 'Be kind.');
    expect(part.label).toBe(path('tone'));
    expect(editor.show(origin.location)).toBe(`${path('tone')} «Be kind.»`);
  });

  test('can show the text as last committed', async () => {
    const editor = await library();
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    for (const words of [['init'], ['add', '.'], ['commit', '-m', 'Start']])
      execFileSync('git', [...identity, ...words], { cwd: editor.root, stdio: 'ignore' });
    await editor.edit(path('tone'), file('tone', [], 'Be stern.')[path('tone')]);
    expect((await editor.preview(path('reply'), { revision: 'HEAD' })).resolved).toContain('Be kind.');
  });

  test('reaches other editors through standard commands', async () => {
    const editor = await library({ capabilities: CAPABILITIES, initializationOptions: {} });
    const uri = editor.uri(path('reply'));
    const text = await editor.request('workspace/executeCommand', { command: 'skillweave.resolve', arguments: [uri] });
    expect(text).toContain('Be kind.');
    const [{ command }] = await editor.askOf(path('reply'), 'textDocument/codeLens');
    const [shown] = await Promise.all([
      editor.next('window/showDocument'),
      editor.request('workspace/executeCommand', command),
    ]);
    expect(readFileSync(new URL(shown.uri), 'utf8')).toContain(text);
  });
});

test('a repeated part and a skipped include stand out', async () => {
  const editor = await serve({ ...skillr('top', ['mid', 'low', 'gone']), ...skillr('mid', ['low']), ...skillr('low') });
  const preview = await editor.preview('.skillr/skills/top.md');
  expect(preview.parts.map((part) => [part.kind, part.isRepeat, textIn(preview, part)])).toEqual([
    ['included', false, 'Body of low.'],
    ['included', false, 'Body of mid.'],
    ['included', true, 'Body of low.'],
    ['skipped', false, '<!-- Include not found: gone -->'],
    ['own', false, 'Body of top.'],
  ]);
});

test('a prompt shows both sections, marks its defaults and fills variables', async () => {
  const editor = await serve({
    'prompts/defaults.md': '---\n---\n# System instructions\nServe {{ shop }}.\n',
    'prompts/a.md': '---\nid: a\n---\n# Prompt template\n{{ question }}\n',
  });
  const preview = await editor.preview('prompts/a.md', { variables: { shop: 'Bikes' } });
  expect(preview.shown).toBe('# System instructions\n\nServe Bikes.\n\n# Prompt template\n\n{{ question }}');
  expect(preview.parts.map(({ kind }) => kind)).toEqual(['defaults', 'own']);
  expect(preview.variables.map(({ name }) => name).sort()).toEqual(['question', 'shop']);
});

test('a refusal names each fault and its place', async () => {
  const editor = await serve({ ...prompt('top', ['a']), ...prompt('a', ['b', 'gone']), ...prompt('b', ['a']) });
  const { shown, resolved, parts } = await editor.preview('prompts/top.md');
  expect(resolved).toBeUndefined();
  expect(shown).toContain('Circular include detected: prompts/a.md (included from prompts/b.md)');
  expect(shown).toContain('prompts/a.md:4: Include "./gone.md" is not found');
  expect(parts.map(({ origins }) => editor.show(origins[0].location)).sort()).toEqual([
    'prompts/a.md «./b.md»',
    'prompts/a.md «./gone.md»',
    'prompts/b.md «./a.md»',
  ]);
});
