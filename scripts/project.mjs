// What the scripts and the editor tests know of the checkout. Only Node.js is used: nothing may be installed yet.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
export const MANIFEST = readJson('package.json');
export const VSIX = join(ROOT, `${MANIFEST.name}-${MANIFEST.version}.vsix`);

export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const ending = process.platform === 'win32' ? '.cmd' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + ending))).find(existsSync);
}

/** Runs a program in the checkout, and ends this one if it fails. */
export function run(program, args) {
  // Windows runs a .cmd file only through its shell.
  const shell = program.endsWith('.cmd');
  const [file, ...rest] = [program, ...args].map((word) => (shell ? `"${word}"` : word));
  const { status, error } = spawnSync(file, rest, { cwd: ROOT, stdio: 'inherit', shell });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}
