import type { Format } from '../formats/format';
import { type Entry, FolderEntry } from '../workspace/entries';
import { NEVER_SCANNED, OUTPUT_MARKER } from '../workspace/scope';
import type { Source } from '../workspace/source';
import type { SourceIndex } from '../workspace/source-index';

/** The project of a lone file can be a whole home folder. */
const MAX_FOLDERS = 5000;

/**
 * Makes includers of the files in these sources' projects that no scan has seen: those that are ignored, and the
 * siblings of a file outside the workspace folders. A rename that left them out would silently break them.
 */
export function linkUnscanned(sources: readonly Source[]): void {
  const seen = new Set<string>();
  for (const source of sources) {
    const project = source.format.projectOf(source);
    if (seen.size < seen.add(`${source.format.id} ${project}`).size) linkProject(source.index, source.format, project);
  }
}

function linkProject(index: SourceIndex, format: Format, path: string): void {
  const { tree } = index;
  const project = tree.find(path);
  if (project?.kind !== 'folder') return;
  const entries: (Entry | undefined)[] = [project];
  let folders = 0;
  for (const entry of entries) {
    if (!entry || entry.isGone || NEVER_SCANNED.includes(entry.name)) continue;
    if (entry.kind === 'folder' && entry.isScanned) {
      for (const passed of entry.passedBy?.values() ?? []) entries.push(passed);
      for (const slot of entry.slots?.values() ?? []) {
        if (slot instanceof FolderEntry && slot.isScanned) entries.push(slot);
      }
      continue;
    }
    const owner = entry.kind === 'file' && format.claims(entry.path) ? index.ownerOf(entry) : undefined;
    if (owner) index.linkageOf(owner);
    if (entry.kind !== 'folder' || ++folders > MAX_FOLDERS || tree.slotsOf(entry).has(OUTPUT_MARKER)) continue;
    for (const name of tree.slotsOf(entry).keys()) entries.push(tree.child(entry, name));
  }
}
