import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { skillweave } from '../support/cli.mjs';
import { folderWith, readText } from '../support/folder.mjs';

export const MARKER = '.skillweave-output.json';
export const OUT = '.claude/skills';

export const build = (root, ...flags) => skillweave(root, 'build', ...flags);
export const settings = (values) => ({ 'skillweave.json': JSON.stringify(values) });

/** A folder with these files, after one build, and how that went. */
export function built(files, ...flags) {
  const root = folderWith(files);
  return { root, ...build(root, ...flags) };
}

/** Every file and link below a folder, by path. Links are not followed. */
export function snapshot(root, folder = '') {
  const files = {};
  for (const name of readdirSync(join(root, folder)).sort()) {
    const path = folder ? `${folder}/${name}` : name;
    const stats = lstatSync(join(root, path));
    if (stats.isDirectory()) Object.assign(files, snapshot(root, path));
    else if (stats.isSymbolicLink()) files[path] = `-> ${readlinkSync(join(root, path))}`;
    else files[path] = readFileSync(join(root, path), 'latin1');
  }
  return files;
}

export const namesIn = (root, folder = OUT) =>
  lstatSync(join(root, folder), { throwIfNoEntry: false }) ? readdirSync(join(root, folder)).sort() : [];

export const filesOf = (root, name) => Object.keys(snapshot(join(root, OUT, name))).filter((path) => path !== MARKER);

export function builtSkill(root, name, folder = OUT) {
  const [, yaml, body] = /^---\n([^]*?)\n---\n\n([^]*)\n$/.exec(readText(root, `${folder}/${name}/SKILL.md`));
  return { yaml, fields: load(yaml), body };
}
