import { MAX_FILE_BYTES } from '../limits';

export type EntryKind = 'file' | 'folder' | 'link';

/** The engine's only way to files. It is synchronous, so that no read can be overtaken by an edit. */
export interface FileSystem {
  /** A new map, which the caller may keep and change. Devices, pipes and sockets are left out. */
  list(folder: string): Map<string, EntryKind>;
  /** Follows no link at the end of the path, and matches the last name in its exact case. */
  kindOf(path: string): EntryKind | undefined;
  realPath(path: string): string;
  /** The text, with its byte order mark if it has one. */
  read(path: string): string;
}

/** What `list`, `realPath` and `read` throw. The message is the cause alone: "permission is denied". */
export class FileError extends Error {}

export class FileTooLarge extends FileError {
  constructor() {
    super(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB`);
  }
}

/** Runs a file operation, returning its failure instead of throwing it. */
export function attempt<T>(operation: () => T): T | FileError {
  try {
    return operation();
  } catch (error) {
    if (error instanceof FileError) return error;
    throw error;
  }
}
