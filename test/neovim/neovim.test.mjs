// A real Neovim, with the configuration that the manual shows.
import { spawnSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../scripts/project.mjs';
import { CLI, findings, skillweave } from '../support/cli.mjs';
import { folderWith, readText } from '../support/folder.mjs';
import { examplesIn } from '../support/manual.mjs';
import { FORMATS } from '../support/skills.mjs';

const NVIM = process.env.NVIM || findProgram('nvim');
if (!NVIM) console.warn('The Neovim tests are skipped: put nvim on the PATH, or set NVIM.');

test.for(FORMATS)('$title: diagnostics, completion, the resolved text and rename', (format, { skip }) => {
  skip(!NVIM);
  const { file, path, written } = format;
  const root = folderWith({ ...file('top', ['part', 'missing']), ...file('part'), ...file('safety'), '.git/HEAD': '' });
  const home = folderWith({ 'init.lua': examplesIn('other-editors.md', 'lua')[0] });
  symlinkSync(CLI, join(home, 'skillweave'));

  const words = ['--headless', '-u', join(home, 'init.lua'), path('top'), '-S', join(import.meta.dirname, 'drive.lua')];
  const env = { HOME: home, PATH: `${home}${delimiter}${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync(NVIM, words, { cwd: root, env, encoding: 'utf8', timeout: 50_000 });
  expect(status, stderr).toBe(0);

  const { diagnostics, resolved } = JSON.parse(stdout);
  expect(diagnostics).toEqual([['include-not-found', written('missing')]]);
  for (const name of ['top', 'part', 'safety']) expect(resolved).toContain(`Body of ${name}.`);
  expect(readText(root, path('top'))).toBe(file('top', ['piece', 'safety'])[path('top')]);
  expect(existsSync(join(root, path('part')))).toBe(false);
  expect(findings(root)).toEqual([]);
  expect(skillweave(root, 'resolve', path('piece')).stdout).toContain('Body of part.');
});
