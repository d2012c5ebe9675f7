// What a real disk refuses gets a message with its cause, and the other skills are built. See also interruption.test.mjs.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli.mjs';
import { folderWith } from '../support/folder.mjs';
import { agentSkill } from '../support/skills.mjs';
import { build, namesIn, OUT } from './support.mjs';

const NOBODY = 65534;
const FILES = { ...agentSkill('bad'), ...agentSkill('sound'), 'skills/bad/notes/a.txt': '' };

function expectCause(root, { status, stderr }, cause) {
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(namesIn(root, '.agents/skills')).toContain('sound');
}

test.each([
  ['skills/bad/loop', 'loop', 'too many symbolic links'],
  ['skills/bad/notes/up', '..', 'skills/bad/notes/up cannot be copied'],
  ['skills/bad/dangling', 'nowhere', 'no such file'],
  [OUT, 'skills', 'broken link'],
  [`${OUT}/bad`, 'bad', 'is a link that Skillweave did not write'],
])('a link from %s to %s', (path, target, cause) => {
  const root = folderWith(FILES);
  mkdirSync(dirname(join(root, path)), { recursive: true });
  symlinkSync(target, join(root, path));
  expectCause(root, build(root), cause);
});

test('a file where an output folder belongs', () => {
  const root = folderWith({ ...FILES, [OUT]: '' });
  expectCause(root, build(root), 'not a directory');
});

test.runIf(process.getuid).each([
  ['skills/bad/SKILL.md', 0],
  ['skills/bad/notes/a.txt', 0],
  ['skills/bad/notes', 0],
  ['.claude', 0o555],
])('no permission for %s', (path, mode) => {
  const root = folderWith({ ...FILES, '.claude/settings.json': '{}' });
  // Root may do anything, and another user may not be able to read this checkout.
  const tool = folderWith();
  cpSync(dirname(CLI), tool, { recursive: true });
  cpSync(process.execPath, join(tool, 'node'));
  for (const folder of [root, tool, join(root, '.claude')]) chmodSync(folder, 0o777);
  chmodSync(join(root, path), mode);
  const options = { cwd: root, encoding: 'utf8', uid: process.getuid() === 0 ? NOBODY : undefined };
  const result = spawnSync(join(tool, 'node'), [join(tool, 'cli.js'), 'build'], options);
  chmodSync(join(root, path), 0o777);
  expectCause(root, result, 'permission denied');
});
