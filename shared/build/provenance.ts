import { SKILL_FILE } from '../formats/shipping';
import { folderOf, relativePath, resolvePath } from '../text/paths';
import type { FolderEntry } from '../workspace/entries';
import { attempt } from '../workspace/file-system';
import { OUTPUT_MARKER } from '../workspace/scope';
import type { Tree } from '../workspace/tree';
import { readMarker } from './marker';

/** The file that a built one was made from, if that is in the workspace. */
export function sourceOfBuilt(tree: Tree, path: string): string | undefined {
  const file = tree.find(tree.inside(path) ?? path);
  if (file?.kind !== 'file') return undefined;
  for (let folder: FolderEntry | undefined = file.parent; folder; folder = folder.parent) {
    const record = tree.child(folder, OUTPUT_MARKER);
    if (record?.kind !== 'file') continue;
    const text = attempt(() => tree.files.read(record.realPath));
    const marker = typeof text === 'string' ? readMarker(text) : undefined;
    const inner = relativePath(folder.path, file.path);
    if (typeof marker !== 'object' || !marker.files.has(inner)) return undefined;
    const source = resolvePath(folder.realPath, marker.source);
    const original = tree.findReal(inner === SKILL_FILE ? source : resolvePath(folderOf(source), inner));
    return original?.kind === 'file' ? original.path : undefined;
  }
  return undefined;
}
