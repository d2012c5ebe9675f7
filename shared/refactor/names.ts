// Whether a name is free, and where a new skill of that name belongs.
import { quote } from '../diagnostics/fault';
import type { Format } from '../formats/format';
import { baseName, childPath, folderOf } from '../text/paths';
import type { Source } from '../workspace/source';
import type { SourceIndex } from '../workspace/source-index';

/** Why a new skill in a project cannot have this name, if it cannot. */
export function objectToNewSkill(
  index: SourceIndex,
  format: Format,
  project: string,
  name: string,
  origin?: string,
): string | undefined {
  const path = format.authoring.pathIn(project, name, origin);
  return format.authoring.objectTo(name) ?? objectToNamesake(index, format, project, name) ?? objectToPath(index, path);
}

/** One slug can have two homes, such as a file and a folder, so a free path does not make a free name. */
export function objectToNamesake(index: SourceIndex, format: Format, folder: string, name: string): string | undefined {
  const isRival = (other: Source) =>
    other.format === format && folderOf(format.authoring.moveToName(other, name).from) === folder;
  const rival = [...index.catalog.named(name)].find(isRival);
  return rival && `${quote(name)} is taken by ${rival.label}.`;
}

/** Names that differ only in case are one name on most disks. `vacated` is about to move away. */
export function objectToPath({ tree }: SourceIndex, path: string, vacated?: string): string | undefined {
  const folder = tree.find(folderOf(path));
  if (folder?.kind !== 'folder') return folder && `${tree.label(folder.path)} is in the way.`;
  const wanted = baseName(path).toLowerCase();
  for (const name of tree.slotsOf(folder).keys()) {
    if (name.length !== wanted.length || name.toLowerCase() !== wanted) continue;
    const taken = childPath(folder.path, name);
    if (taken !== vacated) return `${tree.label(taken)} already exists.`;
  }
  return undefined;
}
