import { spawnSync } from 'node:child_process';
import { MAX_FILE_BYTES } from '../../shared/limits';
import { baseName, folderOf, relativePath, resolvePath } from '../../shared/text/paths';
import { attempt, FileError, FileTooLarge, type EntryKind, type FileSystem } from '../../shared/workspace/file-system';

const MAX_LINKS_FOLLOWED = 8;
const MAX_LISTING_BYTES = 64 * 1024 * 1024;
const KINDS: Record<string, EntryKind | undefined> = {
  '040000': 'folder',
  '100644': 'file',
  '100755': 'file',
  '120000': 'link',
};

/** The files of git's HEAD, for the repository that holds `root`. */
export function committedFiles(root: string): FileSystem {
  const objectAt = (path: string) => `HEAD:./${relativePath(root, path)}`;
  const files: FileSystem = {
    list(folder) {
      const entries = new Map<string, EntryKind>();
      const listing = git(root, MAX_LISTING_BYTES, 'ls-tree', '-z', '--full-tree', objectAt(folder));
      for (const [, mode = '', name = ''] of listing.matchAll(/(\d+) [^\t]*\t([^\0]*)\0/g)) {
        const kind = KINDS[mode];
        if (kind) entries.set(name, kind);
      }
      return entries;
    },
    kindOf(path) {
      const entries = attempt(() => files.list(folderOf(path)));
      return entries instanceof FileError ? undefined : entries.get(baseName(path));
    },
    realPath(path) {
      for (let followed = 0; followed < MAX_LINKS_FOLLOWED; followed++) {
        if (path === root || files.kindOf(path) !== 'link') return path;
        path = resolvePath(folderOf(path), files.read(path));
      }
      throw new FileError('too many links follow each other');
    },
    read: (path) => git(root, MAX_FILE_BYTES, 'cat-file', 'blob', objectAt(path)),
  };
  return files;
}

/** These two commands run no hook or filter, and with no protocol allowed, a partial clone cannot fetch. */
function git(root: string, maxBuffer: number, ...words: string[]): string {
  // Windows looks for programs in the current folder first, so that must not be the workspace.
  const options = {
    cwd: __dirname,
    encoding: 'utf8',
    maxBuffer,
    env: { ...process.env, GIT_ALLOW_PROTOCOL: '' },
  } as const;
  const { error, status, stdout, stderr } = spawnSync(
    'git',
    ['-c', 'core.fsmonitor=false', '-C', root, ...words],
    options,
  );
  if (error && 'code' in error && error.code === 'ENOBUFS') throw new FileTooLarge();
  if (error || status !== 0) throw new FileError(error?.message ?? stderr.trim());
  return stdout;
}
