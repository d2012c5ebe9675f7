// Compares a built folder with what it should hold. This is where a file counts as ours or as the user's.
import type { EntryKind } from '../workspace/file-system';
import type { Marker } from './marker';
import { fold, foldersAbove, isTemporary } from './names';

export interface Found {
  /** All but the marker. A folder is listed only where neither the marker nor the build has a file in it. */
  readonly entries: ReadonlyMap<string, EntryKind>;
  readonly marker: Marker | undefined;
  hashOf(path: string): string;
}

export interface Steps {
  readonly removals: string[];
  /** The wanted files that are there already. */
  readonly current: Set<string>;
  /** The hashes of our own files that are about to go. */
  readonly replaced: Map<string, string>;
  /** The user's work that these steps would destroy. */
  readonly obstacles: { readonly path: string; readonly kind: EntryKind; readonly isEdited: boolean }[];
  /** The user's files that are in nobody's way. */
  readonly strangers: string[];
}

export function reconcile(found: Found, wanted: ReadonlyMap<string, string>): Steps {
  const steps: Steps = { removals: [], current: new Set(), replaced: new Map(), obstacles: [], strangers: [] };
  let clashes: ((path: string) => boolean) | undefined;
  for (const [path, kind] of found.entries) {
    if (kind === 'file' && isTemporary(path)) {
      steps.removals.push(path);
      continue;
    }
    const recorded = [found.marker?.files.get(path), found.marker?.replaced.get(path)].filter(Boolean);
    const isRecorded = recorded.length > 0 && kind === 'file';
    if (!isRecorded && !wanted.has(path) && !(clashes ??= clashingWith(wanted.keys()))(path)) {
      steps.strangers.push(path);
      continue;
    }
    const hash = kind === 'file' ? found.hashOf(path) : undefined;
    if (hash !== undefined && hash === wanted.get(path)) steps.current.add(path);
    else if (hash !== undefined && recorded.includes(hash)) steps.replaced.set(path, hash);
    else steps.obstacles.push({ path, kind, isEdited: isRecorded });
    if (!wanted.has(path)) steps.removals.push(path);
  }
  return steps;
}

/** Tells whether a path stands where one of the files, or a folder above one, has to go. */
function clashingWith(paths: Iterable<string>): (path: string) => boolean {
  const files = new Set(Array.from(paths, fold));
  const folders = new Set([...files].flatMap(foldersAbove));
  return (path) => folders.has(fold(path)) || [...foldersAbove(path), path].some((step) => files.has(fold(step)));
}
