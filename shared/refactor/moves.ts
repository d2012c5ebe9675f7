import type { Change, Edit, Move } from '../text/change';
import { folderOf, rebase } from '../text/paths';
import type { Entry, FileEntry } from '../workspace/entries';
import type { Source } from '../workspace/source';
import type { SourceIndex } from '../workspace/source-index';
import { linkUnscanned } from './unscanned';

/** The edits that keep every include, and every stated name, right once files or folders have moved. */
export function repairsFor(index: SourceIndex, moves: readonly Move[]): NonNullable<Change['edits']> {
  const destinations = new Map(moves.map(({ from, to }) => [from, to]));
  const pathAfter = ({ path }: Source) => {
    for (let from = path; from.includes('/') && from !== '/'; from = folderOf(from)) {
      const to = destinations.get(from);
      if (to !== undefined) return rebase(path, from, to);
    }
    return path;
  };

  const moved = moves
    .flatMap(({ from }) => filesIn(index.tree.find(from)))
    .flatMap((file) => (index.ownerOf(file) ? file.sources : file.sources.filter(({ usage }) => usage !== 'unused')));
  linkUnscanned(moved);
  const movedFiles = new Set(moved.map(({ file }) => file));
  const affected = new Set([...movedFiles].flatMap(({ sources }) => sources.flatMap((one) => [one, ...one.includers])));

  // By real path and offset, so that a file which is read twice over is edited once.
  const edits = new Map<string, { path: string; byStart: Map<number, Edit> }>();
  for (const source of affected) {
    const { authoring } = source.format;
    const from = pathAfter(source);
    const made = from === source.path ? [] : authoring.restate(source, from);
    for (const link of source.links) {
      if (!link.target || (from === source.path && !movedFiles.has(link.target.file))) continue;
      const written = authoring.spell(source, link, from, pathAfter(link.target));
      if (written !== undefined && written !== link.reference.written)
        made.push(authoring.rewrite(source, link, written));
    }
    if (made.length === 0) continue;
    // Reading the file proves that the offsets still hold.
    source.text();
    const inFile = edits.get(source.file.realPath) ?? { path: source.path, byStart: new Map<number, Edit>() };
    for (const edit of made) if (!inFile.byStart.has(edit.start)) inFile.byStart.set(edit.start, edit);
    edits.set(source.file.realPath, inFile);
  }
  return [...edits.values()].map(({ path, byStart }) => ({ path, edits: [...byStart.values()] }));
}

/** The files at or below an entry that anything has looked at. */
function filesIn(top: Entry | undefined): FileEntry[] {
  const entries = top ? [top] : [];
  for (const entry of entries) {
    if (entry.kind !== 'folder') continue;
    for (const slot of entry.slots?.values() ?? []) if (typeof slot === 'object') entries.push(slot);
  }
  return entries.filter((entry) => entry.kind === 'file');
}
