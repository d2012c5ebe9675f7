// The resolved preview, and what its buttons lead to.
import { expect } from 'vitest';
import { agentSkill, script, skillr } from '../support/skills.mjs';
import { inWindowWith } from './support/driven.mjs';
import { within } from './support/workspace.mjs';

const at = (name) => `.skillr/skills/${name}.md`;

const test = inWindowWith({
  'notes.md': 'Ordinary Markdown.\n',
  ...skillr('top', ['part']),
  ...skillr('part', [], 'First line.\nSecond line.'),
  ...skillr('diamond', ['part', 'top', 'nowhere']),
  ...skillr('pictured', ['nowhere'], '# Title\n\n![logo](logo.png) <img src="logo.png"> [a link](notes.md)'),
  [at('greeting')]:
    '---\nid: greeting\nname: Greeting\ntemplate_variables:\n  - name: who\n    default: world\n---\n\nHello, {{who}}.\n',
  ...within('agent', agentSkill('top', ['part']), agentSkill('part')),
  'prompts/defaults.md': '# System instructions\n\nBe kind.\n',
  'prompts/ask.md': '---\nid: ask\nschema_version: 1\n---\n\n# Prompt template\n\nWhy?\n',
  ...script('lost', ['nowhere']),
  'scripts/pair.prs': `@meta { id: "pair" syntax: "1.1.0" }

@skills {
  first: { description: "One." content: "Text of the first." }
  second: { description: "Two." content: "Text of the second." }
}
`,
});

test('opens on its key, and follows unsaved typing in an included skill', async ({ window }) => {
  await window.open('agent/skills/top/SKILL.md');
  await window.served();
  await window.press('ControlOrMeta+k', 'Shift+V');
  await expect.poll(() => window.textOf(window.preview)).toBe('Body of part.\n\nBody of top.');
  await window.open('agent/skills/part/SKILL.md', ':6:14');
  await window.type(' Not saved.');
  await expect.poll(() => window.textOf(window.preview)).toBe('Body of part. Not saved.\n\nBody of top.');
});

test('has a button on skills and on no other Markdown', async ({ window }) => {
  await window.open(at('top'));
  await window.served();
  await window.open('notes.md');
  await window.previewButton.waitFor({ state: 'hidden' });
  await window.run('Skillweave: Open Resolved Preview to the Side');
  await expect.poll(() => window.notifications()).toContainEqual(expect.stringContaining('Open a skill or a prompt'));
});

test('is read-only', async ({ window }) => {
  await window.openPreview(at('part'));
  await window.preview.getByText('Second line.').click();
  await window.type('x');
  await window.page.locator('.monaco-editor-overlaymessage', { hasText: 'read-only' }).waitFor();
  expect(await window.textOf(window.preview)).toBe('First line.\nSecond line.');
});

test('labels and tints each part, a repeated and a skipped one apart', async ({ window }) => {
  await window.openPreview(at('diamond'));
  await expect
    .poll(async () => (await window.lensesOf(window.preview)).map((lens) => lens.replace(/~\d+/, '~N')).sort())
    .toEqual([
      '1 problem',
      'diamond.md · ~N tokens',
      'part.md · repeated · ~N tokens',
      'part.md · ~N tokens',
      'skipped in diamond.md',
      'top.md · ~N tokens',
      '~N tokens in all',
    ]);
  const tints = window.preview.locator('.view-overlays [class*=TextEditorDecorationType]');
  const colours = () => tints.evaluateAll((all) => all.map((tint) => getComputedStyle(tint).backgroundColor));
  await expect.poll(async () => new Set(await colours()).size).toBe(5);
});

test('leads to the source line, from a label and from the text', async ({ window }) => {
  await window.openPreview(at('top'));
  await window.lens(window.preview, 'part.md').click();
  await window.focusIn(at('part'));
  await expect.poll(() => window.cursorLine()).toBe(6);

  await window.preview.getByText('Second line.').click();
  await window.press('Enter');
  await window.focusIn(at('part'));
  await expect.poll(() => window.cursorLine()).toBe(7);
});

test('names the fault where a format refuses, and leads to it', async ({ window }) => {
  await window.openPreview('scripts/lost.prs');
  await expect.poll(() => window.textOf(window.preview)).toMatch(/cannot be resolved[^]*lost\.prs:10/);
  await window.lens(window.preview, 'include-not-found').click();
  await window.focusIn('scripts/lost.prs');
  await expect.poll(() => window.cursorLine()).toBe(10);
});

test('marks what a prompt takes from its defaults', async ({ window }) => {
  await window.openPreview('prompts/ask.md');
  await expect.poll(() => window.textOf(window.preview)).toMatch(/Be kind\.[^]*Why\?/);
  await window.lens(window.preview, 'defaults.md').click();
  await window.focusIn('prompts/defaults.md');
});

test('fills variables', async ({ window }) => {
  await window.openPreview(at('greeting'));
  await expect.poll(() => window.textOf(window.preview)).toBe('Hello, {{who}}.');
  await window.lens(window.preview, '1 variable').click();
  await window.pick('who');
  await window.answer('who', 'there');
  await expect.poll(() => window.textOf(window.preview)).toBe('Hello, there.');
  await window.pick('Show the placeholders again');
  await expect.poll(() => window.textOf(window.preview)).toBe('Hello, {{who}}.');
});

test('offers a choice where a file holds several skills', async ({ window }) => {
  await window.openPreview('scripts/pair.prs');
  await window.lens(window.preview, 'one of 2').click();
  await window.pick('second');
  await expect.poll(() => window.textOf(window.preview)).toMatch(/description: Two\.[^]*Text of the second\./);
});

test('renders Markdown, with no image and no link in the page', async ({ window }) => {
  await window.open(at('pictured'));
  await window.run('Skillweave: Show Resolved Text as Rendered Markdown');
  const text = window.webview.locator('main');
  await text.getByRole('heading', { name: 'Title' }).waitFor();
  expect(await text.innerText()).toContain('<!-- Include not found: nowhere -->');
  expect(await text.innerText()).toContain('logo (logo.png) <img src="logo.png"> a link');
  expect(await text.locator('img, a').count()).toBe(0);
});

test('compares with HEAD, to show what editing a shared skill does', async ({ window }) => {
  await window.open(at('part'), ':6:12');
  await window.type(' Edited.');
  await window.open(at('top'));
  await window.run('Skillweave: Compare Resolved Text with HEAD');
  const side = (name) => window.textOf(window.page.locator(`.monaco-diff-editor .editor.${name}`));
  await expect.poll(() => side('original')).toBe('First line.\nSecond line.\n\nBody of top.');
  await expect.poll(() => side('modified')).toBe('First line. Edited.\nSecond line.\n\nBody of top.');
  expect(await window.page.locator('.monaco-diff-editor [class*=TextEditorDecorationType]').count()).toBe(0);
});
