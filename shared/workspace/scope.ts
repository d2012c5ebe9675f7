import { CONFIG_FILE, DEFAULT_CONFIG, readConfig, type Config } from '../config/config';
import type { Entry, FileEntry, FolderEntry } from './entries';
import { attempt } from './file-system';
import { IgnoreRules } from './ignore-rules';
import type { Tree } from './tree';

/** Lies in each folder that `build` wrote. */
export const OUTPUT_MARKER = '.skillweave-output.json';
const GITIGNORE = '.gitignore';
/** The files that decide how all else in their folder is read. */
export const SCOPE_FILES = [CONFIG_FILE, GITIGNORE, OUTPUT_MARKER];

export const NEVER_SCANNED = ['node_modules', '.git'];
/** Links to folders of links multiply the paths to one file, so the scan follows only so many in a row. */
const MAX_LINKS_SCANNED = 2;

/** What holds in a folder, by its own files and those above it. */
export interface Scope {
  /** The nearest `skillweave.json`. */
  readonly config: Config;
  /** Nearest first. */
  readonly gitignores: readonly IgnoreRules[];
  readonly excludes: readonly IgnoreRules[];
  /** Whether the scan passes the folder by. */
  readonly isIgnored: boolean;
}

const OUTERMOST: Scope = { config: DEFAULT_CONFIG, gitignores: [], excludes: [], isIgnored: false };

export class Scopes {
  /** Folders that are scanned whatever the rules above them say. */
  private readonly exempt: Set<string>;

  constructor(private readonly tree: Tree) {
    this.exempt = new Set(tree.folderPaths);
  }

  of(folder: FolderEntry): Scope {
    return (folder.scope ??= this.withOwnFiles(folder, this.inherited(folder)));
  }

  isIgnored(file: FileEntry): boolean {
    return (file.isIgnored ??= this.passesBy(file));
  }

  /** Whether the rules above an entry keep the scan from it. Asking does not list a folder. */
  passesBy(entry: Entry): boolean {
    if (!entry.parent || (entry.kind === 'folder' && this.isExempt(entry))) return false;
    const { isIgnored, excludes, gitignores } = this.of(entry.parent);
    if (isIgnored || NEVER_SCANNED.includes(entry.name)) return true;
    if (entry.kind !== 'blocked' && entry.linkCount > MAX_LINKS_SCANNED) return true;
    if (excludes.some((rules) => rules.ignores(entry))) return true;
    for (const rules of gitignores) {
      const verdict = rules.ignores(entry);
      if (verdict !== undefined) return verdict;
    }
    return false;
  }

  isExempt(folder: FolderEntry): boolean {
    return this.exempt.has(folder.path);
  }

  /** Lifts the rules above an ignored folder. Call it before anything below the folder is looked at. */
  exemptFolder(folder: FolderEntry): void {
    if (!this.passesBy(folder)) return;
    this.exempt.add(folder.path);
    folder.scope = undefined;
  }

  private inherited(folder: FolderEntry): Scope {
    if (!folder.parent) return OUTERMOST;
    const above = this.of(folder.parent);
    if (this.isExempt(folder)) return { ...OUTERMOST, config: above.config };
    return !above.isIgnored && this.passesBy(folder) ? { ...above, isIgnored: true } : above;
  }

  private withOwnFiles(folder: FolderEntry, inherited: Scope): Scope {
    let scope = inherited;
    const configFile = this.tree.child(folder, CONFIG_FILE);
    if (configFile?.kind === 'file') {
      const config = readConfig(configFile.path, this.read(configFile));
      scope = { ...scope, config, excludes: [new IgnoreRules(folder.path, config.exclude), ...scope.excludes] };
    }
    const gitignore = scope.isIgnored ? undefined : this.tree.child(folder, GITIGNORE);
    const patterns = gitignore?.kind === 'file' && this.read(gitignore);
    if (typeof patterns === 'string')
      scope = { ...scope, gitignores: [new IgnoreRules(folder.path, patterns.split(/\r?\n/)), ...scope.gitignores] };
    return this.tree.slotsOf(folder).has(OUTPUT_MARKER) ? { ...scope, isIgnored: true } : scope;
  }

  private read(file: FileEntry) {
    return attempt(() => this.tree.files.read(file.realPath).replace(/^\uFEFF/, ''));
  }
}
