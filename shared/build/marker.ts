// The record in each built folder. Users commit it, so every later release has to read it; see docs/build.md.
import { staysInside } from './names';

const VERSION = 1;

export interface Marker {
  /** The source's path from the built folder. */
  readonly source: string;
  /** The hash of each file that the build wrote, by its path in the folder. */
  readonly files: ReadonlyMap<string, string>;
  /** While a build is under way: the hashes of our files that it is about to replace or remove. */
  readonly replaced: ReadonlyMap<string, string>;
}

export function spellMarker({ source, files, replaced }: Marker): string {
  const sorted = (hashes: Marker['files']) => Object.fromEntries([...hashes].sort(([a], [b]) => (a < b ? -1 : 1)));
  const record = { version: VERSION, source, files: sorted(files) };
  return `${JSON.stringify(replaced.size > 0 ? { ...record, replaced: sorted(replaced) } : record, null, 2)}\n`;
}

export function isSameMarker(a: Marker | undefined, b: Marker | undefined): boolean {
  if (!a || !b) return a === b;
  const agree = (one: Marker['files'], other: Marker['files']) =>
    one.size === other.size && [...one].every(([path, hash]) => other.get(path) === hash);
  return a.source === b.source && agree(a.files, b.files) && agree(a.replaced, b.replaced);
}

/** The marker, or why it cannot be trusted. */
export function readMarker(text: string): Marker | string {
  const damaged = 'is damaged';
  let record: Record<string, unknown>;
  try {
    record = { ...(JSON.parse(text.replace(/^\uFEFF/, '')) as object) };
  } catch {
    return damaged;
  }
  const { version, source } = record;
  if (typeof version === 'number' && version > VERSION) return 'comes from a later release of Skillweave';
  const files = hashesIn(record.files);
  const replaced = hashesIn(record.replaced ?? {});
  return version === VERSION && typeof source === 'string' && files && replaced ? { source, files, replaced } : damaged;
}

function hashesIn(value: unknown): Map<string, string> | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const entries = Object.entries(value);
  const isSound = entries.every(([path, hash]) => staysInside(path) && typeof hash === 'string');
  return isSound ? new Map(entries as [string, string][]) : undefined;
}
