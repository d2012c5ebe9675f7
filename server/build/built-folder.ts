// One built skill on disk. Its steps are ordered so that, wherever they stop, the marker owns every file of ours.
import { chmodSync, mkdirSync, readFileSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { isSameMarker, readMarker, spellMarker, type Marker } from '../../shared/build/marker';
import { foldersAbove, temporaryName } from '../../shared/build/names';
import { reconcile, type Steps } from '../../shared/build/reconcile';
import { SKILL_FILE } from '../../shared/formats/shipping';
import { childPath, folderOf } from '../../shared/text/paths';
import type { EntryKind } from '../../shared/workspace/file-system';
import { OUTPUT_MARKER } from '../../shared/workspace/scope';
import { disk } from '../disk/disk';
import { hashOf, type Content } from './contents';

const EXECUTABLE = 0o100;

export interface Update extends Steps {
  readonly writes: ReadonlyMap<string, Content>;
  /** The marker to end with; none where the skill is removed. */
  readonly marker: Marker | undefined;
  readonly changesMarker: boolean;
  /** Folders of ours that are wanted no more, the deepest first. */
  readonly vacated: readonly string[];
}

export class BuiltFolder {
  readonly marker: Marker | undefined;
  /** Why the marker that is there cannot be used. */
  readonly markerFault: string | undefined;
  private readonly listing: Map<string, EntryKind>;

  /** The path is real, and is a folder if it exists. */
  constructor(
    readonly path: string,
    private readonly exists: boolean,
  ) {
    this.listing = exists ? disk.list(path) : new Map<string, EntryKind>();
    const kind = this.listing.get(OUTPUT_MARKER);
    this.listing.delete(OUTPUT_MARKER);
    const read = kind === 'file' ? readMarker(disk.read(this.pathOf(OUTPUT_MARKER))) : kind && 'is not a file';
    if (typeof read === 'string') this.markerFault = read;
    else this.marker = read;
  }

  get names(): string[] {
    return [...this.listing.keys()];
  }

  pathOf(inner: string): string {
    return childPath(this.path, inner);
  }

  /** What it takes to hold these files, built from `source`. Without a source, what it takes to remove the skill. */
  updateTo(contents: ReadonlyMap<string, Content>, source: string | undefined, isCheck: boolean): Update {
    const { marker: old } = this;
    const files = new Map(Array.from(contents, ([path, { hash }]) => [path, hash]));
    const wantedFolders = new Set([...files.keys()].flatMap(foldersAbove));
    const oldFolders = old ? [...old.files.keys(), ...old.replaced.keys()].flatMap(foldersAbove) : [];
    const { entries, entered } = this.entriesIn(new Set([...wantedFolders, ...oldFolders]));
    const identical = new Set<string>();
    const hashOnDisk = (path: string) => {
      const bytes = readFileSync(this.pathOf(path));
      const content = contents.get(path);
      if (!content?.bytes.equals(bytes)) return hashOf(bytes);
      identical.add(path);
      return content.hash;
    };
    const steps = reconcile({ entries, marker: old, hashOf: hashOnDisk }, files);
    const isCurrent = (path: string, { mode }: Content) => {
      if (!steps.current.has(path) || mode === undefined) return steps.current.has(path);
      // Git keeps only this bit of a mode. To a script, line ends matter, though they are no drift.
      if ((statSync(this.pathOf(path)).mode & EXECUTABLE) !== (mode & EXECUTABLE)) return false;
      return isCheck || identical.has(path) || (mode & EXECUTABLE) === 0;
    };
    const marker = source === undefined ? undefined : { source, files, replaced: new Map<string, string>() };
    return {
      ...steps,
      writes: new Map([...contents].filter(([path, content]) => !isCurrent(path, content))),
      marker,
      changesMarker: !isSameMarker(marker, old),
      vacated: entered.filter((folder) => !wantedFolders.has(folder)).reverse(),
    };
  }

  apply({ marker, changesMarker, replaced, removals, vacated, writes }: Update): void {
    if (!this.exists) mkdirSync(this.path, { recursive: true });
    if (marker && changesMarker) this.write(OUTPUT_MARKER, spellMarker({ ...marker, replaced }));
    // An agent should lose sight of a skill before the skill loses its files.
    for (const path of removals.toSorted((a, b) => Number(b === SKILL_FILE) - Number(a === SKILL_FILE)))
      rmSync(this.pathOf(path), { force: true });
    for (const folder of vacated) removeIfEmpty(this.pathOf(folder));
    for (const [path, { bytes, mode }] of writes) this.write(path, bytes, mode);
    if (marker && replaced.size > 0) this.write(OUTPUT_MARKER, spellMarker(marker));
    if (marker) return;
    rmSync(this.pathOf(OUTPUT_MARKER), { force: true });
    removeIfEmpty(this.path);
  }

  /** Enters only the given folders, and never a link. */
  private entriesIn(folders: ReadonlySet<string>) {
    const entries = new Map(this.listing);
    const entered: string[] = [];
    for (const [path, kind] of entries) {
      if (kind !== 'folder' || !folders.has(path)) continue;
      entries.delete(path);
      entered.push(path);
      for (const [name, inner] of disk.list(this.pathOf(path))) entries.set(`${path}/${name}`, inner);
    }
    return { entries, entered };
  }

  /** A rename replaces a link, where a write would follow it. */
  private write(path: string, data: string | Buffer, mode?: number): void {
    const temporary = this.pathOf(temporaryName(process.pid));
    try {
      writeNew(temporary, data, mode);
      if (path.includes('/')) mkdirSync(folderOf(this.pathOf(path)), { recursive: true });
      renameSync(temporary, this.pathOf(path));
    } catch (error) {
      rmSync(temporary, { force: true });
      if (!this.exists) removeIfEmpty(this.path);
      throw error;
    }
  }
}

function writeNew(path: string, data: string | Buffer, mode: number | undefined): void {
  try {
    writeFileSync(path, data, { flag: 'wx', mode });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    // In a container, a killed build may well have had this one's process id.
    rmSync(path);
    writeFileSync(path, data, { flag: 'wx', mode });
  }
  // Creating a file applies the umask to its mode.
  if (mode !== undefined) chmodSync(path, mode);
}

function removeIfEmpty(folder: string): void {
  if (disk.list(folder).size === 0) rmdirSync(folder);
}
