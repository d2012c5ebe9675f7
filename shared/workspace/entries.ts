import type { MultiMap } from '../multi-map';
import type { EntryKind } from './file-system';
import type { Scope } from './scope';
import type { Source } from './source';

/** A name in a folder. `path` is how it was reached, and `realPath` where links lead. */
export type Entry = FileEntry | FolderEntry | BlockedLink;

export class FolderEntry {
  readonly kind = 'folder';
  /** Absent until listed. A name stays a bare kind until somebody asks for it. */
  slots: Map<string, Entry | EntryKind> | undefined;
  /** Why it cannot be listed. */
  failure: string | undefined;
  /** Who has to look again when a name comes or goes. `ANY_NAME` stands for them all. */
  waiters: MultiMap<string, Source> | undefined;
  scope: Scope | undefined;
  isScanned = false;
  /** The entries that the scan left out, some of which may be gone. */
  passedBy: Map<string, Entry> | undefined;
  isGone = false;

  constructor(
    readonly parent: FolderEntry | undefined,
    readonly name: string,
    readonly path: string,
    readonly realPath: string,
    /** How many links lie on `path`. */
    readonly linkCount: number,
  ) {}
}

export const ANY_NAME = '/';

export class FileEntry {
  readonly kind = 'file';
  /** One for each format that reads the file: a `SKILL.md` can also be a PromptScript phase. */
  sources: readonly Source[] = NO_SOURCES;
  /** The source of the format that claims the file; null if none does, absent until asked. */
  owner: Source | null | undefined;
  isIgnored: boolean | undefined;
  isGone = false;

  constructor(
    readonly parent: FolderEntry,
    readonly name: string,
    readonly path: string,
    readonly realPath: string,
    readonly linkCount: number,
  ) {}
}

const NO_SOURCES: readonly Source[] = [];

/** A link that is not followed. */
export class BlockedLink {
  readonly kind = 'blocked';
  isGone = false;

  constructor(
    readonly parent: FolderEntry,
    readonly name: string,
    readonly path: string,
    readonly cause: string,
    readonly leadsOutside: boolean,
  ) {}
}
