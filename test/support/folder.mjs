// Real folders for tests. Each is removed when its test ends.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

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
