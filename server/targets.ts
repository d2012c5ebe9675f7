// From the paths that a user names to a workspace, for the command line and the API.
import { existsSync, statSync } from 'node:fs';
import { resolve as resolvePath } from 'node:path';
import { CONFIG_FILE } from '../shared/config/config';
import { quote } from '../shared/diagnostics/fault';
import type { FileReport } from '../shared/diagnostics/reporter';
import type { ResolveOptions } from '../shared/formats/format';
import { resolve, type Resolution } from '../shared/resolve/resolve';
import { childPath, folderOf, isWithin, relativePath } from '../shared/text/paths';
import { FileError, FileTooLarge } from '../shared/workspace/file-system';
import type { Source } from '../shared/workspace/source';
import type { Workspace } from '../shared/workspace/workspace';
import { causeOf, enginePath } from './disk/disk';
import { openFolders, standaloneRoot } from './open';

/** Wrong usage or an unreadable target: the message is all that the user needs. */
export class UsageError extends Error {}

const SKILL_FILES = ['SKILL.md', 'skill.md'];

export interface Root {
  readonly path: string;
  /** A folder that merely holds the target's siblings may be a home folder, and is not scanned. */
  readonly isScanned: boolean;
}

/** The nearest folder with `skillweave.json` or `.git`; else the current one if it holds the target; else its project. */
export function rootOf(target: string): Root {
  const isFolder = kindOfTarget(target) === 'folder';
  for (let folder = isFolder ? target : folderOf(target); ; folder = folderOf(folder)) {
    if ([CONFIG_FILE, '.git'].some((name) => existsSync(childPath(folder, name))))
      return { path: folder, isScanned: true };
    if (folder === '/' || !folder.includes('/')) break;
  }
  const current = enginePath('.');
  if (isWithin(current, target)) return { path: current, isScanned: true };
  const file = isFolder ? SKILL_FILES.map((name) => childPath(target, name)).find(existsSync) : target;
  return { path: (file && standaloneRoot(file)) ?? (isFolder ? target : folderOf(target)), isScanned: false };
}

export interface Checked {
  readonly workspace: Workspace;
  /** Those that lie within the targets, by path. */
  readonly reports: readonly FileReport[];
  /** Of the files within the targets. */
  readonly count: () => number;
}

export function checkTargets(named: readonly string[]): Checked {
  const targets = named.map(enginePath);
  const roots = targets.map(rootOf);
  const workspace = openFolders(roots.map(({ path }) => path));
  const realTargets = targets.map((target) => reveal(workspace, target));
  const reports = workspace.settle();

  const isCheckedAlone = (target: string) =>
    workspace.index.tree.folderPaths.includes(target) ||
    (workspace.sourceAt(target)?.format.keepsFaultsLocal && !workspace.index.catalog.isAskedFor);
  if (!targets.every(isCheckedAlone)) {
    for (const root of new Set(roots.filter(({ isScanned }) => isScanned).map(({ path }) => path)))
      workspace.reveal(root);
    workspace.settle(reports);
  }
  // A broken configuration changes what is reported of everything below it.
  const isWanted = ({ path, realPath }: { path: string; realPath: string }) =>
    targets.some(
      (target) => isWithin(target, path) || (path.endsWith(`/${CONFIG_FILE}`) && isWithin(folderOf(path), target)),
    ) || realTargets.some((target) => isWithin(target, realPath));
  for (const { path } of roots)
    if (existsSync(childPath(path, CONFIG_FILE))) workspace.reveal(childPath(path, CONFIG_FILE));
  return {
    workspace,
    reports: [...workspace.settle(reports).values()].filter(isWanted).sort((a, b) => (a.path < b.path ? -1 : 1)),
    count: () => new Set([...workspace.index.catalog.all()].map(({ file }) => file).filter(isWanted)).size,
  };
}

/** The skill that a file, a skill's folder or a slug names. */
export function findSkill(named: string): { workspace: Workspace; source: Source } {
  const current = enginePath('.');
  const { path, isPath, file } = interpret(named, current);
  const workspace = openFolders([rootOf(file ?? (isPath ? path : current)).path]);
  if (file !== undefined) reveal(workspace, file);
  const source = skillIn(workspace, named, current, () => {
    workspace.startScan();
    workspace.settle();
  });
  return { workspace, source };
}

/** The same in an open workspace, with paths that start at `from`. `scan` is called only where all files must be known. */
export function skillIn(workspace: Workspace, named: string, from: string, scan: () => void): Source {
  const { path, isPath, file } = interpret(named, from);
  const direct = file === undefined ? undefined : workspace.sourceAt(file);
  if (direct) return direct;

  // A slug, or a fragment that counts only because something includes it.
  scan();
  const fragment = file === undefined ? undefined : workspace.sourceAt(file);
  const namesakes = isPath
    ? []
    : [...workspace.index.catalog.named(named)].filter(({ summary }) => summary.role === 'skill');
  const [source, ...others] = fragment ? [fragment] : namesakes;
  if (!source)
    throw new UsageError(
      isPath ? `${displayPath(path, from)} is not a skill or a prompt.` : `No file or skill is called ${quote(named)}.`,
    );
  if (others.length === 0) return source;
  const paths = namesakes.map(({ path }) => displayPath(path, from)).sort();
  throw new UsageError(
    `${paths.length} skills are called ${quote(named)}. Name one by its file: ${paths.slice(0, 10).join(', ')}.`,
  );
}

function interpret(named: string, from: string) {
  const path = enginePath(resolvePath(from, named));
  const file = [...SKILL_FILES.map((name) => childPath(path, name)), path].find(
    (file) => existsSync(file) && kindOfTarget(file) === 'file',
  );
  return { path, file, isPath: /[\\/]|\.(md|prs)$/.test(named) };
}

/** Asking for a skill that the file does not hold is wrong usage. */
export function resolveTarget(source: Source, options: ResolveOptions): Resolution {
  const resolution = resolve(source, options);
  const { skill } = options;
  if (skill === undefined || resolution.refused || (resolution.skills ?? [source.summary.name]).includes(skill))
    return resolution;
  throw new UsageError(`${displayPath(source.path)} holds no skill called ${quote(skill)}.`);
}

/** Relative to a folder, by default the current one, with `/`. */
export function displayPath(path: string, from = enginePath('.')): string {
  return relativePath(from, path) || '.';
}

/** Returns the target's real path. */
export function reveal(workspace: Workspace, target: string): string {
  const { tree, texts } = workspace.index;
  const entry = tree.walk(target)?.entry;
  const unreadable = (cause: string) => new UsageError(`Cannot read ${displayPath(target)}: ${cause}.`);
  if (entry?.kind === 'blocked') throw unreadable(entry.cause);
  if (entry?.kind === 'folder') tree.slotsOf(entry);
  if (entry?.kind === 'folder' && entry.failure !== undefined) throw unreadable(entry.failure);
  if (entry?.path !== target) throw unreadable('it is not a file or folder of exactly that name');
  if (entry.kind === 'file' && workspace.index.ownerOf(entry)?.isReadable === false) {
    const { text } = texts.read(entry);
    if (text instanceof FileError && !(text instanceof FileTooLarge)) throw unreadable(text.message);
  }
  workspace.reveal(target);
  return entry.realPath;
}

function kindOfTarget(path: string): 'file' | 'folder' {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch (error) {
    throw new UsageError(`Cannot read ${displayPath(path)}: ${causeOf(error)}.`);
  }
}
