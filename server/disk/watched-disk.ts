import { watch, type FSWatcher } from 'node:fs';
import { childPath } from '../../shared/text/paths';
import type { FileSystem } from '../../shared/workspace/file-system';
import { causeOf, disk } from './disk';

/** One save is several events; this is long enough to see them as one. */
const BATCH_MILLISECONDS = 20;

/**
 * The disk, where the editor's watching will not do. It watches the folders that the engine lists while `isNeeded`,
 * where a recursive watcher would descend into `node_modules` and `.git`.
 */
export function watchedDisk(
  changed: (paths: string[]) => void,
  warn: (message: string) => void,
  isNeeded: () => boolean,
): FileSystem & { close(): void } {
  const watchers = new Map<string, FSWatcher>();
  const batch = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let hasWarned = false;

  const unwatch = (folder: string) => {
    watchers.get(folder)?.close();
    watchers.delete(folder);
  };
  const flush = () => {
    const paths = [...batch];
    batch.clear();
    timer = undefined;
    for (const path of paths) if (watchers.has(path) && disk.kindOf(path) !== 'folder') unwatch(path);
    changed(paths);
  };
  const notice = (folder: string, event: string, name: string | null) => {
    const path = name === null ? folder : childPath(folder, name);
    // Some systems report a change of a folder for each change in it, which its own watcher sees.
    if (event === 'change' && watchers.has(path)) return;
    batch.add(path);
    timer ??= setTimeout(flush, BATCH_MILLISECONDS);
  };

  return {
    ...disk,
    list(folder) {
      if (!isNeeded()) return disk.list(folder);
      // The path may name another folder than when it was last listed.
      unwatch(folder);
      try {
        const watcher = watch(folder, { persistent: false }, (event, name) => notice(folder, event, name));
        watchers.set(
          folder,
          watcher.on('error', () => unwatch(folder)),
        );
      } catch (error) {
        const isOutOfWatchers = ['ENOSPC', 'EMFILE'].includes((error as NodeJS.ErrnoException).code ?? '');
        if (isOutOfWatchers && !hasWarned)
          warn(`Skillweave will miss changes on disk: the system allows no more file watchers (${causeOf(error)}).`);
        hasWarned ||= isOutOfWatchers;
      }
      return disk.list(folder);
    },
    close() {
      clearTimeout(timer);
      for (const folder of watchers.keys()) unwatch(folder);
    },
  };
}
