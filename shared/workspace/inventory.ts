import type { FileReport } from '../diagnostics/reporter';
import type { Format } from '../formats/format';
import { byPath } from '../graph/uses';
import type { FaultCounts } from '../protocol';
import type { Source } from './source';

const NO_FAULTS: FaultCounts = { errors: 0, warnings: 0 };

export class ProjectListing implements FaultCounts {
  errors = 0;
  warnings = 0;
  skillCount = 0;
  readonly members = new Map<Source, FaultCounts>();
  private sorted: Source[] | undefined;

  constructor(
    readonly id: string,
    readonly format: Format,
    readonly path: string,
  ) {}

  /** By name. */
  get skills(): readonly Source[] {
    return (this.sorted ??= [...this.members.keys()].filter(isSkill).sort(byName));
  }

  /** Without counts, the source leaves. */
  set(source: Source, counts: FaultCounts | undefined): void {
    const before = this.members.get(source);
    this.errors += (counts?.errors ?? 0) - (before?.errors ?? 0);
    this.warnings += (counts?.warnings ?? 0) - (before?.warnings ?? 0);
    if (counts) this.members.set(source, counts);
    else this.members.delete(source);
    if (!counts === !before || !isSkill(source)) return;
    this.skillCount += counts ? 1 : -1;
    this.sorted = undefined;
  }
}

/** Projects with their skills and fault counts, kept up from reports so that listing them costs no scan. */
export class Inventory {
  private readonly listings = new Map<string, ProjectListing>();
  private readonly homes = new Map<Source, ProjectListing>();

  get projects(): ProjectListing[] {
    return [...this.listings.values()].filter(({ skillCount }) => skillCount > 0);
  }

  project(id: string): ProjectListing | undefined {
    return this.listings.get(id);
  }

  countsOf({ file }: Source): FaultCounts {
    for (const reading of file.sources) {
      const counts = this.homes.get(reading)?.members.get(reading);
      if (counts) return counts;
    }
    return NO_FAULTS;
  }

  record({ sources, diagnostics }: FileReport): void {
    const count = (wanted: string) => diagnostics.filter(({ severity }) => severity === wanted).length;
    const counts = diagnostics.length > 0 ? { errors: count('error'), warnings: count('warning') } : NO_FAULTS;
    for (const source of sources) {
      const before = this.homes.get(source);
      // A file that two formats read is listed by the one that claims it.
      const isListed = source.index.catalog.has(source) && (source.file.owner ?? source) === source;
      const home = isListed ? this.listingOf(source) : undefined;
      if (before && before !== home) {
        before.set(source, undefined);
        if (before.members.size === 0) this.listings.delete(before.id);
      }
      home?.set(source, counts);
      if (home) this.homes.set(source, home);
      else this.homes.delete(source);
    }
  }

  private listingOf(source: Source): ProjectListing {
    const id = projectIdOf(source);
    const listing = this.listings.get(id) ?? new ProjectListing(id, source.format, source.format.projectOf(source));
    this.listings.set(id, listing);
    return listing;
  }
}

export function projectIdOf(source: Source): string {
  return `${source.format.id}:${source.format.projectOf(source)}`;
}

function isSkill({ summary }: Source): boolean {
  return summary.role === 'skill';
}

function byName(a: Source, b: Source): number {
  return a.summary.name === b.summary.name ? byPath(a, b) : a.summary.name < b.summary.name ? -1 : 1;
}
