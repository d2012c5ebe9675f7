import { CONFIG_FILE } from '../config/config';
import { childPath } from '../text/paths';
import type { Entry, FolderEntry } from './entries';
import type { SourceIndex } from './source-index';

/** Walks folders a few names at a time, and passes on what may have something to report. */
export class Scanner {
  private readonly walks: { folder: FolderEntry; names?: Iterator<string> }[] = [];

  constructor(
    private readonly index: SourceIndex,
    private readonly found: (entry: Entry) => void,
  ) {}

  get isDone(): boolean {
    return this.walks.length === 0;
  }

  visit(entry: Entry): void {
    const { tree, scopes } = this.index;
    if (entry.kind === 'file' ? !scopes.isIgnored(entry) : !scopes.passesBy(entry)) {
      if (entry.kind === 'folder') this.walks.push({ folder: entry });
      else this.found(entry);
      return;
    }
    if (entry.parent) (entry.parent.passedBy ??= new Map()).set(entry.name, entry);
    if (entry.kind === 'folder') {
      // A workspace folder inside an ignored one is still scanned.
      for (const path of tree.folderPaths) {
        const inner = path.startsWith(`${entry.path}/`) ? tree.find(path) : undefined;
        if (inner) this.visit(inner);
      }
    }
  }

  /** Goes on to the next entry of interest in the current folder, or to its end. */
  step(): void {
    const walk = this.walks.at(-1);
    if (!walk) return;
    const { tree, formats } = this.index;
    const { folder } = walk;
    const slots = folder.isGone ? undefined : tree.slotsOf(folder);
    walk.names ??= slots?.keys();
    folder.isScanned = true;
    for (let next = walk.names?.next(); slots && next?.done === false; next = walk.names?.next()) {
      const name = next.value;
      if (slots.get(name) === 'file' && name !== CONFIG_FILE) {
        const path = childPath(folder.path, name);
        if (!formats.some((format) => format.claims(path))) continue;
      }
      const entry = tree.child(folder, name);
      if (entry) return this.visit(entry);
    }
    this.walks.pop();
    if (folder.failure !== undefined) this.found(folder);
  }
}
