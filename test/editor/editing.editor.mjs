// Writing skills with real keystrokes.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { agentSkill, prompt, script, skillr } from '../support/skills.mjs';
import { inWindowWith } from './support/driven.mjs';
import { within } from './support/workspace.mjs';

const test = inWindowWith({
  ...within('marks', skillr('top', ['part', 'nowhere', 'top', 'loop']), skillr('part'), skillr('loop', ['top'])),
  ...within(
    'complete',
    ...[skillr, agentSkill].flatMap((file) => [
      file('top', ['rules-listed']),
      file('rules-listed'),
      file('rules-above', ['top']),
      file('rules-of-style'),
      file('rules-of-thumb'),
    ]),
    ...[prompt, script].flatMap((file) => [file('top', ['part']), file('part'), file('spare')]),
  ),
  ...within('rename', agentSkill('top', ['part']), agentSkill('part')),
  ...within('follow', agentSkill('before')),
  'manual/skills/top/SKILL.md': '---\nname: other\ndescription: Misnamed.\n---\n\nText.\n',
  ...within('fix', skillr('top', ['house-stile', 'rollback']), skillr('house-style')),
  ...within('extract', skillr('top', [], 'Be brief.\n\nBody of top.')),
  ...within('navigate', skillr('top', ['part']), skillr('other', ['part']), skillr('part')),
  ...within('a-move', prompt('top', ['piece']), prompt('piece'), prompt('shared/spare')),
});

test('underlines a missing, a self and a circular include, and follows typing', async ({ window }) => {
  await window.open('marks/.skillr/skills/top.md', ':4:16');
  await expect.poll(() => window.underlined('warning')).toEqual(['nowhere']);
  await expect.poll(() => window.underlined('error')).toEqual(['top', 'loop']);
  await window.type('ly');
  await expect.poll(() => window.underlined('warning')).toEqual(['partly', 'nowhere']);
});

test('a diagnostic links to its entry in the manual', async ({ window }) => {
  await window.open('manual/skills/top/SKILL.md', ':2:9');
  await expect.poll(() => window.underlined('warning')).toEqual(['other']);
  await window.run('Show or Focus Hover');
  await window.page.locator('.monaco-hover:visible').getByText('slug-mismatch').click();
  const entry = window.webview.getByRole('heading', { name: 'slug-mismatch' });
  await expect.poll(() => entry.evaluate((heading) => heading.getBoundingClientRect().top < innerHeight)).toBe(true);
});

for (const path of ['complete/.skillr/skills/top.md', 'complete/skills/top/SKILL.md']) {
  test(`offers slugs unasked in ${path}, the one that closes a cycle last`, async ({ window }) => {
    await window.open(path, ':4:24');
    await window.served();
    await window.type(', rul');
    await expect
      .poll(() => window.suggestions())
      .toEqual(['rules-of-style', 'rules-of-thumb', 'rules-above (would close a cycle)']);
    await window.press('Enter');
    await expect.poll(() => window.textOf(window.source)).toContain('includes: [rules-listed, rules-of-style]');
  });
}

test('offers paths unasked in a prompt', async ({ window }) => {
  await window.open('complete/prompts/top.md', ':4:21');
  await window.served();
  await window.type(', ./sp');
  await expect.poll(() => window.suggestions()).toEqual([expect.stringContaining('spare.md')]);
  await window.press('Enter');
  await expect.poll(() => window.textOf(window.source)).toContain('includes: [./part.md, ./spare.md]');
});

test('offers paths unasked in PromptScript', async ({ window }) => {
  await window.open('complete/scripts/top.prs', ':10:14');
  await window.served();
  await window.press('Enter');
  await window.type('@use ./sp');
  await expect.poll(() => window.suggestions()).toEqual([expect.stringContaining('spare')]);
  await window.press('Enter');
  await expect.poll(() => window.textOf(window.source)).toContain('@use ./part\n  @use ./spare\n');
});

test('renames a skill with its folder, and undoes that in one step', async ({ window, root }) => {
  const folders = () => ['part', 'piece'].filter((name) => existsSync(join(root, 'rename/skills', name, 'SKILL.md')));
  await window.open('rename/skills/top/SKILL.md', ':4:13');
  await window.served();
  await window.rename('piece');
  await expect.poll(folders).toEqual(['piece']);
  await expect.poll(() => window.textOf(window.source)).toContain('includes: [piece]');
  await window.showPreview();
  await expect.poll(() => window.textOf(window.preview)).toBe('Body of part.\n\nBody of top.');

  await window.source.locator('.view-line').first().click();
  await window.press('ControlOrMeta+z');
  await expect.poll(folders).toEqual(['part']);
  await expect.poll(() => window.textOf(window.source)).toContain('includes: [part]');
  await expect.poll(() => window.textOf(window.preview)).toBe('Body of part.\n\nBody of top.');
});

test('refuses to rename to a name that is taken, and says why', async ({ window }) => {
  await window.open('navigate/.skillr/skills/top.md', ':4:13');
  await window.served();
  await window.rename('other');
  await expect.poll(() => window.notifications()).toContainEqual(expect.stringContaining('Cannot rename to "other"'));
  expect(await window.textOf(window.source)).toContain('includes: [part]');
});

test('the preview of a renamed skill follows it', async ({ window }) => {
  await window.open('follow/skills/before/SKILL.md', ':2:9');
  await window.showPreview();
  await window.focusIn('follow/skills/before/SKILL.md');
  await window.rename('after');
  const tabs = window.page.locator('.tab', { hasText: '(resolved)' }).locator('.label-name');
  await expect.poll(() => tabs.allTextContents()).toEqual(['after (resolved)']);
  await expect.poll(() => window.textOf(window.preview)).toBe('Body of before.');
});

test('repairs a path when its file is moved in the Explorer', async ({ window, root }) => {
  const entry = (path) => window.page.locator(`.explorer-item[aria-label*="/a-move/${path}"]`).first();
  await window.open('a-move/prompts/top.md');
  await window.served();
  await entry('prompts/piece.md').click({ button: 'right' });
  await window.choose('Cut');
  await entry('prompts/shared').click({ button: 'right' });
  await window.choose('Paste');
  await window.page.getByRole('button', { name: 'OK', exact: true }).click();
  await expect.poll(() => existsSync(join(root, 'a-move/prompts/shared/piece.md'))).toBe(true);
  await window.open('a-move/prompts/top.md');
  await expect.poll(() => window.textOf(window.source)).toContain('includes: [./shared/piece.md]');
});

test('quick fixes correct a misspelt slug and create a missing skill', async ({ window, root }) => {
  await window.open('fix/.skillr/skills/top.md', ':4:14');
  await expect.poll(() => window.underlined('warning')).toEqual(['house-stile', 'rollback']);
  await window.quickFix('house-style');
  await expect.poll(() => window.textOf(window.source)).toContain('includes: [house-style, rollback]');
  await expect.poll(() => window.underlined('warning')).toEqual(['rollback']);

  await window.open('fix/.skillr/skills/top.md', ':4:28');
  await window.quickFix('Create');
  await expect.poll(() => existsSync(join(root, 'fix/.skillr/skills/rollback.md'))).toBe(true);
  await window.open('fix/.skillr/skills/top.md');
  await expect.poll(() => window.underlined('warning')).toEqual([]);
});

test('goes to an included skill, whose lens lists its includers', async ({ window }) => {
  await window.open('navigate/.skillr/skills/top.md', ':4:13');
  await window.served();
  await window.press('F12');
  await window.focusIn('navigate/.skillr/skills/part.md');
  await window.lens(window.source, /used by 2/i).click();
  const files = window.page.locator('.peekview-widget .reference-file .label-name');
  await expect.poll(() => files.allTextContents()).toEqual(['other.md', 'top.md']);
});

test('extracts a selection into a skill, and inlines it again', async ({ window, root }) => {
  const path = 'extract/.skillr/skills/top.md';
  await window.open(path, ':6:1');
  await window.served();
  await window.press('Shift+End');
  await window.quickFix('Extract into');
  await expect.poll(() => existsSync(join(root, 'extract/.skillr/skills/be-brief.md'))).toBe(true);
  await window.open(path, ':4:13');
  await expect.poll(() => window.textOf(window.source)).toContain('includes: [be-brief]\n---\n\nBody of top.');
  await window.quickFix('Inline');
  await expect.poll(() => window.textOf(window.source)).toContain('---\n\nBe brief.\n\nBody of top.');
});

test('shows what a skill and each include cost', async ({ window }) => {
  await window.open('navigate/.skillr/skills/top.md');
  await expect
    .poll(() => window.lensesOf(window.source))
    .toEqual(['Preview', 'Used by 0', expect.stringMatching(/^~\d+ tokens resolved$/)]);
  await window.source.locator('.view-line', { hasText: /part\s*~4\stokens/ }).waitFor();
});

test('colours PromptScript', async ({ window }) => {
  await window.open('complete/scripts/part.prs');
  const colourOf = (text) =>
    window.source.locator('.view-line span span', { hasText: text }).evaluate((token) => getComputedStyle(token).color);
  const colours = () => Promise.all(['@skills', 'description', 'About'].map(colourOf));
  await expect.poll(async () => new Set(await colours()).size).toBe(3);
});

test('opens the manual, with its pictures', async ({ window }) => {
  await window.run('Skillweave: Open Manual');
  const picture = window.webview.locator('img').first();
  await expect.poll(() => picture.evaluate(({ naturalWidth }) => naturalWidth)).toBeGreaterThan(0);
});
