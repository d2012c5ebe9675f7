import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder to open, and a `home` beside it for the editor's own files. */
export function scratch() {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'skillweave-')));
  const [root, home] = [join(top, 'workspace'), join(top, 'home')];
  for (const folder of [root, home]) mkdirSync(folder);
  return { root, home, remove: () => rmSync(top, { recursive: true, force: true, maxRetries: 10 }) };
}

/** Runs git without the user's own configuration. */
export function git(root, ...words) {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  execFileSync('git', [...identity, ...words], { cwd: root, env, stdio: 'pipe' });
}

export function commitAll(root, branch) {
  git(root, 'init');
  git(root, 'checkout', '-b', branch);
  git(root, 'add', '--all');
  git(root, 'commit', '--message', branch);
}

/** Moves files into a folder. Includes never leave a project, so this gives a test one of its own. */
export function within(folder, ...files) {
  return Object.fromEntries(files.flatMap(Object.entries).map(([path, text]) => [`${folder}/${path}`, text]));
}
