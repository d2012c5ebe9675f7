import { existsSync, rmSync } from 'node:fs';
import { fold, isTemporary } from '../../shared/build/names';
import type { Order, Plan } from '../../shared/build/plan';
import type { Problems } from '../../shared/build/problem';
import { baseName, childPath, folderOf, relativePath, resolvePath } from '../../shared/text/paths';
import { attempt, type EntryKind } from '../../shared/workspace/file-system';
import { OUTPUT_MARKER } from '../../shared/workspace/scope';
import { causeOf, disk } from '../disk/disk';
import { BuiltFolder, type Update } from './built-folder';
import type { Content } from './contents';

export interface OutputOptions {
  /** Lets the user's edits and files go, though never a source or a whole folder. */
  readonly force?: boolean;
  /** Is told of each file that differs, in place of changing it. */
  readonly onDrift?: (drift: Drift) => void;
}

export interface Drift {
  readonly path: string;
  /** Whether a plain file is there now. */
  readonly exists: boolean;
  /** Absent where the file has to go. */
  readonly wanted: Buffer | undefined;
}

interface Listing {
  readonly kinds: Map<string, EntryKind>;
  readonly namesByFold: Map<string, string>;
}

/** Carries a plan out in the output folders. Each skill's folder is changed as a whole or left as it is. */
export class Outputs {
  readonly counts = { written: 0, unchanged: 0, removed: 0 };
  private readonly listings = new Map<string, Listing | undefined>();

  constructor(
    private readonly plan: Plan,
    private readonly problems: Problems,
    private readonly options: OutputOptions,
  ) {}

  ship({ source, name, folders }: Order, path: string, contents: ReadonlyMap<string, Content>): void {
    this.guarded(path, () => {
      const listing = this.listingOf(folderOf(path));
      if (!listing) return;
      const inTheWay = listing.namesByFold.get(fold(name)) ?? name;
      const kind = listing.kinds.get(inTheWay);
      const sheltered = this.plan.sourceIn(path);
      if (sheltered) {
        const message = `${source.label} is not built here: this folder holds the source ${sheltered.label}.`;
        return this.problems.fail(path, message);
      }
      if (inTheWay !== name) {
        const message = `${source.label} is not built here: its name differs from this one only in case. Rename one.`;
        return this.problems.fail(childPath(folderOf(path), inTheWay), message);
      }
      if (kind === 'link' || kind === 'file') {
        // Installers link one agent's folder of a skill to another's.
        const destination = attempt(() => disk.realPath(path));
        if (folders.some((other) => other !== path && other === destination)) return;
        if (!this.mayDestroy(path, `is a ${kind} that Skillweave did not write`)) return;
        if (!this.options.onDrift) rmSync(path);
      }

      const folder = new BuiltFolder(path, kind === 'folder');
      const { marker, markerFault } = folder;
      const isForeign = marker && this.plan.whereaboutsOf(resolvePath(path, marker.source), name) === 'elsewhere';
      const fault = markerFault ?? (isForeign ? 'names a source in another workspace' : undefined);
      if (fault !== undefined && !this.mayDestroy(folder.pathOf(OUTPUT_MARKER), fault)) return;
      const update = folder.updateTo(contents, relativePath(path, source.file.realPath), this.isCheck);
      if (!update.changesMarker && update.writes.size + update.removals.length === 0) this.counts.unchanged++;
      else if (this.carryOut(folder, update)) this.counts.written++;
    });
  }

  /** The folders in an output folder that no skill is built into. */
  unclaimedIn(output: string): string[] {
    const entries = [...(this.listingOf(output)?.kinds ?? [])];
    const folders = entries.filter(([, kind]) => kind === 'folder').map(([name]) => childPath(output, name));
    return folders.filter((path) => !this.plan.isClaimed(path) && !this.plan.sourceIn(path)).sort();
  }

  /** Removes what we built in a folder, if its source has gone for certain. */
  sweep(path: string): void {
    this.guarded(path, () => {
      const folder = new BuiltFolder(path, true);
      const { marker, markerFault, names } = folder;
      if (markerFault !== undefined)
        return this.problems.warn(folder.pathOf(OUTPUT_MARKER), `This file ${markerFault}, so its folder is kept.`);
      // A build that was killed before its first marker leaves nothing but a temporary file.
      if (!marker && (names.length === 0 || !names.every(isTemporary))) return;
      const whereabouts = marker ? this.plan.whereaboutsOf(resolvePath(path, marker.source), baseName(path)) : 'gone';
      if (whereabouts === 'unreadable') this.problems.fail(path, 'This is kept as it is: its source cannot be read.');
      if (whereabouts !== 'gone') return;

      const update = folder.updateTo(new Map(), undefined, this.isCheck);
      if (!this.carryOut(folder, update)) return;
      this.counts.removed++;
      for (const stranger of update.strangers)
        this.problems.warn(folder.pathOf(stranger), 'Skillweave did not write this, so it outlives its skill.');
    });
  }

  private get isCheck(): boolean {
    return this.options.onDrift !== undefined;
  }

  /** Says whether nothing stood in the way. */
  private carryOut(folder: BuiltFolder, update: Update): boolean {
    const verdicts = update.obstacles.map(({ path, kind, isEdited }) => {
      const cause = isEdited ? 'was edited after it was built' : `is a ${kind} that Skillweave did not write`;
      if (kind !== 'folder') return this.mayDestroy(folder.pathOf(path), cause);
      this.problems.fail(folder.pathOf(path), `This ${cause}, and is in the way. Move it.`);
      return false;
    });
    const isFree = verdicts.every(Boolean);
    if (this.isCheck) this.reportDrift(folder, update);
    else if (isFree) folder.apply(update);
    return isFree;
  }

  private reportDrift(folder: BuiltFolder, { writes, removals, current, replaced, obstacles }: Update): void {
    const foreign = new Map(obstacles.map(({ path, kind }) => [path, kind]));
    const report = (path: string, exists: boolean, wanted?: Buffer) =>
      this.options.onDrift?.({ path: folder.pathOf(path), exists, wanted });
    for (const path of removals) report(path, (foreign.get(path) ?? 'file') === 'file');
    for (const [path, { bytes }] of writes)
      report(path, current.has(path) || replaced.has(path) || foreign.get(path) === 'file', bytes);
    if (writes.size + removals.length === 0) this.problems.fail(folder.pathOf(OUTPUT_MARKER), 'This is out of date.');
  }

  private mayDestroy(path: string, cause: string): boolean {
    if (this.options.force) return true;
    this.problems.fail(path, `This ${cause}, so the skill is left as it is. Move it away, or let --force discard it.`);
    return false;
  }

  /** Nothing for a folder that cannot be used, which is said once. */
  private listingOf(output: string): Listing | undefined {
    if (this.listings.has(output)) return this.listings.get(output);
    let listing: Listing | undefined;
    this.guarded(output, () => {
      // The index matches names in their exact case. A disk that does not could still follow a link here.
      if (realPathToBe(output) !== output) throw new Error('the disk takes this path for another');
      const kinds = existsSync(output) ? disk.list(output) : new Map<string, EntryKind>();
      const names = [...kinds.keys()].sort();
      listing = { kinds, namesByFold: new Map(names.map((name) => [fold(name), name])) };
    });
    this.listings.set(output, listing);
    return listing;
  }

  /** One folder that cannot be read or written does not stop the rest. */
  private guarded(path: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.problems.fail(path, `This cannot be brought up to date: ${causeOf(error)}.`);
    }
  }
}

/** The real path of what is, or would be, at a path. */
export function realPathToBe(path: string): string {
  const above = folderOf(path);
  return existsSync(path) || above === path ? disk.realPath(path) : childPath(realPathToBe(above), baseName(path));
}
