// One story, in order: a folder that is not trusted has no skills, and then gets its first.
import { expect } from 'vitest';
import { inWindowWith } from './support/driven.mjs';

const test = inWindowWith({ 'notes.md': 'Ordinary Markdown.\n' }, { isRestricted: true });

test('starts no server and shows nothing where there are no skills', async ({ window, server }) => {
  await window.page.locator('[id="status.workspaceTrust"]', { hasText: 'Restricted Mode' }).waitFor();
  await window.open('notes.md');
  // Only a loaded extension has this channel.
  await window.run('Skillweave: Show Output');
  await window.page.locator('.monaco-editor[data-uri*="Skillweave"]').waitFor();
  expect(server.pids()).toEqual([]);
  expect(await window.viewTab.count()).toBe(0);
  expect(await window.notifications()).not.toContainEqual(expect.stringMatching(/skill/i));
});

test('New Skill refuses a bad name, and starts a project', async ({ window, server }) => {
  await window.run('Skillweave: New Skill');
  await window.picker.getByPlaceholder('release-notes').fill('Not Valid');
  await window.picker.locator('.quick-input-message', { hasText: 'lower-case' }).waitFor();
  await window.answer('New Skill', 'first');
  await window.focusIn('skills/first/SKILL.md');
  await expect.poll(() => window.textOf(window.source)).toContain('name: first');
  await window.viewTab.waitFor();
  expect(server.pids()).toHaveLength(1);
});

test('checks and previews in Restricted Mode', async ({ window }) => {
  await window.open('skills/first/SKILL.md', ':2:12');
  await window.press('Enter');
  await window.page.keyboard.insertText('metadata: { includes: second }');
  await window.showPreview();
  await expect.poll(() => window.textOf(window.preview)).toContain('<!-- Include not found: second -->');
  await expect.poll(() => window.underlined('warning')).toEqual(['second']);
});
