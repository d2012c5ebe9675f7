// Real folders for tests. Each is removed when its test ends.
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { writeFiles } from './files.mjs';

export { writeFiles };

export function readText(root, path) {
  return readFileSync(join(root, path), 'utf8');
}

/** Returns the folder's path. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'skillweave-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  return root;
}
