// What concerns a whole workspace: the Skills view, the graph, building, and a server that dies.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { readText, writeFiles } from '../support/folder.mjs';
import { skillr } from '../support/skills.mjs';
import { inWindowWith } from './support/driven.mjs';
import { within } from './support/workspace.mjs';

const at = (name) => `.skillr/skills/${name}.md`;
const MARKUP_NAME = '<b>x-->[y](z)$(bug)';
const MARKUP_DESCRIPTION = '<img src=x> [link](notes.md) **bold** a-->b $(bug)';

const test = inWindowWith({
  ...skillr('top', ['part']),
  ...skillr('part'),
  ...skillr('lost', ['nowhere']),
  ...skillr('ping', ['pong']),
  ...skillr('pong', ['ping']),
  ...skillr('user', [`"${MARKUP_NAME}"`]),
  [at(MARKUP_NAME)]: `---\nid: "${MARKUP_NAME}"\nname: Markup\ndescription: "${MARKUP_DESCRIPTION}"\n---\n\nPlain.\n`,
});

test('the view lists skills and their includes, with badges', async ({ window }) => {
  await window.showView();
  await window.expand(window.row('top', 2));
  await window.row('part', 3).click();
  await window.page.locator('.tab.active', { hasText: 'part.md' }).waitFor();

  await window.expand(window.row('lost', 2));
  await window.row('nowhere', 3).getByText('not found').waitFor();
  const badge = (name) =>
    window
      .row(name, 2)
      .locator('.monaco-icon-label')
      .evaluate((label) => getComputedStyle(label, '::after').content);
  await expect.poll(() => badge('ping')).toBe('"1"');
  expect(await badge('top')).toBe('none');
});

test('the graph marks cycles and missing skills, opens a skill, and follows typing', async ({ window }) => {
  const names = (state) => window.webview.locator(`.node.${state} .name`).allTextContents();
  await window.open(at('lost'));
  await window.run('Skillweave: Show Include Graph');
  await expect.poll(async () => (await names('cycle')).sort()).toEqual(['ping', 'pong']);
  expect(await names('missing')).toEqual(['nowhere']);

  await window.webview.getByRole('button', { name: /^top/ }).click();
  await window.focusIn(at('top'));
  await window.open(at('top'), ':4:16');
  await window.type('ly');
  await expect.poll(async () => (await names('missing')).sort()).toEqual(['nowhere', 'partly']);
});

test('the graph is walked with the keyboard', async ({ window }) => {
  const focused = () => window.webview.locator('.node:focus .name').allTextContents();
  await window.open(at('top'));
  await window.run('Skillweave: Show Include Graph');
  await expect.poll(focused).toEqual(['top']);
  await window.press('ArrowRight');
  await expect.poll(focused).toEqual(['part']);
  await window.press('Enter');
  await window.focusIn(at('part'));
});

test('markup in a name or description stays text everywhere', async ({ window }) => {
  await window.showView();
  await window.row(MARKUP_NAME, 2).getByText(MARKUP_DESCRIPTION).waitFor();

  await window.open(at('user'), ':4:15');
  await window.served();
  await window.run('Show or Focus Hover');
  const hover = window.page.locator('.monaco-hover:visible', { hasText: MARKUP_DESCRIPTION });
  await hover.waitFor();
  expect(await hover.locator('.hover-contents').locator('img, b, a[data-href*=notes], .codicon-bug').count()).toBe(0);
  await window.press('Escape');

  await window.showPreview();
  await expect.poll(() => window.lensesOf(window.preview)).toContainEqual(expect.stringContaining(MARKUP_NAME));

  await window.open(at('top'), ':4:16');
  await window.type(', ');
  await expect.poll(() => window.suggestions()).toContain(MARKUP_NAME);
  expect(await window.page.locator('.suggest-widget').locator('img, b, .codicon-bug').count()).toBe(0);
  await window.press('Escape');

  await window.run('Skillweave: Show Include Graph');
  const node = window.webview.locator('.node', { hasText: MARKUP_NAME });
  expect(await node.getAttribute('title')).toContain(MARKUP_DESCRIPTION);
  expect(await window.webview.locator('img, a, b').count()).toBe(0);
});

test('after the server is killed, the diagnostics, the view and the preview return', async ({ window, server }) => {
  await window.showView();
  await window.openPreview(at('top'));
  await expect.poll(() => window.textOf(window.preview)).toBe('Body of part.\n\nBody of top.');
  const [killed] = server.pids();
  process.kill(killed, 'SIGKILL');
  await expect.poll(() => server.pids().filter((pid) => pid !== killed)).toHaveLength(1);

  // Only a new server can know of this edit.
  await window.open(at('top'), ':4:16');
  await window.type('ly');
  await expect.poll(() => window.underlined('warning')).toEqual(['partly']);
  await expect.poll(() => window.textOf(window.preview)).toBe('<!-- Include not found: partly -->\n\nBody of top.');
  await window.expand(window.row('top', 2));
  await window.row('partly', 3).waitFor();
});

test('Build Skills ships the sound skills, and a built file leads to its source', async ({ window, root }) => {
  await window.run('Skillweave: Build Skills');
  await expect.poll(() => window.notifications()).toContainEqual(expect.stringContaining('Some skills were not built'));
  expect(readText(root, '.claude/skills/top/SKILL.md')).toContain('Body of part.\n\nBody of top.');
  expect(existsSync(join(root, '.claude/skills/lost'))).toBe(false);

  await window.open('.claude/skills/top/SKILL.md');
  await window.lens(window.source, 'Generated file').click();
  await window.focusIn(at('top'));
});

test('the window counts the faults of more files than VS Code takes in one call', async ({ window, root }) => {
  const problems = window.page.locator('[id="status.problems"]');
  const warnings = async () => /Warnings: (\d+)/.exec(await problems.getAttribute('aria-label'))?.[1];
  await expect.poll(warnings).toBe('1');
  const crowd = Array.from({ length: 1200 }, (_, index) => skillr(`user-${index}`, ['hub']));
  writeFiles(root, within('crowd', ...crowd));
  await expect.poll(warnings).toBe('1201');
  writeFiles(root, within('crowd', skillr('hub')));
  await expect.poll(warnings).toBe('1');
});
