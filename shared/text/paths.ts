// Inside the engine a path is absolute and normalised, with `/` on every system: `/a/b` or `c:/a/b`.
import { posix } from 'node:path';

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}

/** The file name without its last extension. */
export function stemOf(path: string): string {
  const name = baseName(path);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? name.slice(0, dot) : name;
}

export function childPath(folder: string, name: string): string {
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

/** Where `written`, relative or absolute, leads from `folder`. */
export function resolvePath(folder: string, written: string): string {
  const path = posix.normalize(/^(\/|[a-z]:\/)/i.test(written) ? written : `${folder}/${written}`);
  return path.length > 1 && path.endsWith('/') ? path.slice(0, -1) : path;
}

export function relativePath(folder: string, path: string): string {
  if (path !== folder && isWithin(folder, path)) return path.slice(childPath(folder, '').length);
  return posix.relative(`/${folder}`, `/${path}`);
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder.endsWith('/'))
  );
}

/** Where `path`, which is within `from`, lies once `from` is called `to`. */
export function rebase(path: string, from: string, to: string): string {
  return path === from ? to : childPath(to, relativePath(from, path));
}
