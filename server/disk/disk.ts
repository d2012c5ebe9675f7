import { closeSync, lstatSync, openSync, readdirSync, readSync, realpathSync, type Dirent, type Stats } from 'node:fs';
import { resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { MAX_FILE_BYTES } from '../../shared/limits';
import { baseName } from '../../shared/text/paths';
import { FileError, FileTooLarge, type EntryKind, type FileSystem } from '../../shared/workspace/file-system';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
/** One byte more than a file may have, so that a single read finds both the text and whether it is too long. */
const bytes = Buffer.allocUnsafeSlow(MAX_FILE_BYTES + 1);

export const disk: FileSystem = {
  list: (folder) =>
    explained(() => {
      const entries = new Map<string, EntryKind>();
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const kind = kindOf(entry);
        if (kind) entries.set(entry.name, kind);
      }
      return entries;
    }),

  kindOf(path) {
    try {
      const kind = kindOf(lstatSync(path));
      // Where the disk ignores case, a file that was renamed from `tone` to `Tone` still answers to both.
      return kind === 'link' || baseName(disk.realPath(path)) === baseName(path) ? kind : undefined;
    } catch {
      return undefined;
    }
  },

  realPath: (path) => explained(() => enginePath(realpathSync.native(path))),

  read: (path) =>
    explained(() => {
      const descriptor = openSync(path, 'r');
      try {
        const length = readSync(descriptor, bytes, 0, bytes.length, 0);
        if (length > MAX_FILE_BYTES) throw new FileTooLarge();
        return utf8.decode(bytes.subarray(0, length));
      } finally {
        closeSync(descriptor);
      }
    }),
};

/** A path of this system, absolute or relative to the current folder, as the engine spells it. */
export function enginePath(path: string): string {
  const absolute = resolve(path);
  return sep === '/' ? absolute : absolute.replaceAll(sep, '/').replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
}

/** The cause of a failed operation in the system's words, without its code or path. */
export function causeOf(error: unknown): string {
  const { code, errno = 0, message } = error as NodeJS.ErrnoException;
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'it is not UTF-8 text';
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

function explained<T>(operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw error instanceof FileError ? error : new FileError(causeOf(error));
  }
}

function kindOf(entry: Dirent | Stats): EntryKind | undefined {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : undefined;
}
