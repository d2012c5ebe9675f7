// Finds the files that a built skill needs in order to stand alone, and gives each a place.
import { CONFIG_FILE } from '../config/config';
import { quote } from '../diagnostics/fault';
import { type Attachment, SKILL_FILE } from '../formats/shipping';
import { MultiMap } from '../multi-map';
import { textOf, type Segment } from '../resolve/segment';
import { applyEdits, replace, type Edit } from '../text/change';
import { folderOf, isWithin, relativePath, resolvePath } from '../text/paths';
import type { BlockedLink, Entry, FileEntry, FolderEntry } from '../workspace/entries';
import { attempt } from '../workspace/file-system';
import type { Source } from '../workspace/source';
import type { SourceIndex } from '../workspace/source-index';
import { isFragment } from './fragments';
import { Layout } from './layout';
import { relativeLinksIn, spellLink } from './links';
import { builtName, fold } from './names';
import type { Places } from './places';
import type { Problems } from './problem';

/** Holds the files that cannot lie where their links say, each under its path in the workspace. */
const RELOCATED = 'linked';

/** A file that the skill cannot do without cannot come along. The message ends "Not built: ". */
export class PackingError extends Error {}

/** Gives a file's path in the built folder. */
type Spelling = (entry: Entry) => string;

interface Contents {
  readonly files: FileEntry[];
  readonly unreadable: (FolderEntry | BlockedLink)[];
}

export class Packer {
  private readonly contents = new Map<FolderEntry, Contents>();
  private readonly linkedPaths = new Map<FileEntry, string[]>();

  constructor(
    private readonly index: SourceIndex,
    private readonly places: Places,
    private readonly problems: Problems,
  ) {}

  /** Starts with the skill's own companions, which keep their paths. */
  layOut(top: Source): Layout {
    const layout = new Layout();
    const { files, unreadable } = this.companionsOf(top);
    for (const entry of unreadable) {
      const cause = entry.kind === 'blocked' ? entry.cause : entry.failure;
      throw new PackingError(`${this.index.tree.label(entry.path)} cannot be copied: ${cause ?? ''}`);
    }
    for (const file of files) this.put(layout, relativePath(folderOf(top.path), file.path), file);
    return layout;
  }

  /** Returns the attachment's path in the built folder. */
  attach(layout: Layout, { group, written, origin: { source } }: Attachment): string {
    const from = folderOf(source.path);
    const file = this.index.tree.find(resolvePath(from, written));
    if (file?.kind !== 'file' || !this.mayCopy(file, source)) {
      const state = file?.kind === 'file' ? 'is ignored, or is build output' : 'is not a file in the workspace';
      throw new PackingError(`${quote(written)}, in the ${group} of ${source.label}, ${state}`);
    }
    const files = this.reachedFrom(file, source);
    const spellings = [
      ({ path }: Entry) => relativePath(from, path),
      ({ path }: Entry) => `${group}/${relativePath(file.parent.path, path)}`,
    ];
    return (this.putAll(layout, files, spellings) ?? this.relocated)(file);
  }

  /** Brings what the text refers to, and returns the text. A link is respelled only if nothing else can keep it whole. */
  bringLinked(layout: Layout, top: Source, segments: readonly Segment[]): string {
    const text = textOf(segments);
    const included = new MultiMap<Source, Segment>();
    for (const segment of segments) if (segment.origin) included.add(segment.origin.source, segment);
    for (const source of new Set(segments.map(({ origin }) => origin?.source))) {
      if (source && source !== top) this.bringMentioned(layout, source, included.get(source));
    }
    const edits: Edit[] = [];
    let next = 0;
    let end = 0;
    for (const link of relativeLinksIn(text)) {
      while (end <= link.start) end += segments[next++]?.text.length ?? Infinity;
      const path = this.bring(layout, top, segments[next - 1]?.origin?.source ?? top, link.path);
      if (path !== undefined) edits.push(replace(link, spellLink(path)));
    }
    return applyEdits(text, edits);
  }

  /** Skills name their scripts in prose and code too, as in "run scripts/extract.py". */
  private bringMentioned(layout: Layout, source: Source, segments: Iterable<Segment>): void {
    const { files } = this.companionsOf(source);
    if (files.length === 0) return;
    const text = textOf([...segments]);
    const linked = new Set(relativeLinksIn(text).map(({ path }) => resolvePath(folderOf(source.path), path)));
    for (const file of files) {
      const path = relativePath(folderOf(source.path), file.path);
      if (linked.has(file.path) || !text.includes(path) || layout.put(path, file.realPath)) continue;
      const message = `A skill that includes this one has another ${quote(path)}. Rename one, or link to this one.`;
      this.problems.warn(source.path, message);
    }
  }

  /** Returns where the link has to lead, if that is not where it does. */
  private bring(layout: Layout, top: Source, source: Source, written: string): string | undefined {
    const { tree } = this.index;
    const from = folderOf(source.path);
    const path = resolvePath(from, written);
    const natural = relativePath(from, path);
    if (natural === SKILL_FILE || isWithin(path, from)) return undefined;
    const target = tree.find(path);
    if (!target && tree.realPathOf(path) !== undefined) return undefined;
    if (!target || target.kind === 'blocked' || !this.mayCopy(target, source)) {
      const message = `The link to ${quote(written)} will be broken: nothing that is ignored, built or outside the workspace is copied.`;
      this.problems.warn(source.path, message);
      return undefined;
    }
    // Its own companions are there already, and the skills beside it are built beside it.
    const isOwn = source.format.shipping?.companionsOf(source) && isWithin(from, path);
    const neighbour = /^\.\.\/([^/]+)\/SKILL\.md$/.exec(natural)?.[1];
    if (source === top && (isOwn || (neighbour && this.isBuiltAs(target, neighbour)))) return undefined;
    if (target === top.file) return SKILL_FILE;

    const fits = this.putAll(layout, this.reachedFrom(target, source), [({ path }) => relativePath(from, path)]);
    return fits ? undefined : this.relocated(target);
  }

  /** Files that link to each other move together: by the first spelling that fits all, or else they are relocated. */
  private putAll(layout: Layout, files: readonly FileEntry[], spellings: readonly Spelling[]): Spelling | undefined {
    const fitting = spellings.find((spell) => files.every((file) => layout.fits(spell(file), file.realPath)));
    for (const file of files) this.put(layout, (fitting ?? this.relocated)(file), file);
    return fitting;
  }

  private isBuiltAs(entry: Entry, name: string): boolean {
    const owner = entry.kind === 'file' ? this.index.ownerOf(entry) : undefined;
    return owner !== undefined && builtName(name) === name && !isFragment(owner, name);
  }

  /** A linked file or folder, and what its Markdown links to nearby. */
  private reachedFrom(target: FileEntry | FolderEntry, source: Source): FileEntry[] {
    const files = new Set(target.kind === 'file' ? [target] : this.contentsOf(target).files);
    const bounds = [folderOf(source.path), folderOf(target.path)];
    for (const file of files) {
      for (const path of this.pathsLinkedBy(file)) {
        const next = bounds.some((bound) => isWithin(bound, path)) ? this.index.tree.find(path) : undefined;
        if (next?.kind === 'file' && next !== source.file && this.mayCopy(next, source)) files.add(next);
      }
    }
    return [...files];
  }

  private pathsLinkedBy(file: FileEntry): string[] {
    let paths = this.linkedPaths.get(file);
    if (!paths) {
      const text = file.name.endsWith('.md') ? attempt(() => this.index.tree.files.read(file.realPath)) : '';
      const links = typeof text === 'string' ? relativeLinksIn(text) : [];
      this.linkedPaths.set(file, (paths = links.map(({ path }) => resolvePath(file.parent.path, path))));
    }
    return paths;
  }

  private readonly relocated: Spelling = ({ path }) => {
    // Some agents search deep, and would take another SKILL.md for a skill.
    const inRoot = relativePath(this.places.rootOf(path), path).replace(/(?<=^|\/)skill\.md$/i, 'skill-source.md');
    return `${RELOCATED}/${inRoot}`;
  };

  private put(layout: Layout, path: string, file: FileEntry): void {
    if (layout.put(path, file.realPath)) return;
    const label = this.index.tree.label(file.path);
    throw new PackingError(`${label} has a name that some systems refuse, or take for another file's. Rename it`);
  }

  /** Ignored files hold secrets and caches. They come along only with a text whose whole folder is ignored. */
  private mayCopy(entry: FileEntry | FolderEntry, source?: Source): boolean {
    const { scopes, tree } = this.index;
    if (this.places.isOutput(entry.realPath) || fold(entry.realPath).split('/').includes('.git')) return false;
    const home = source?.file.parent;
    if (home && scopes.of(home).isIgnored && isWithin(home.realPath, entry.realPath)) return true;
    const real = entry.linkCount > 0 ? tree.findReal(entry.realPath) : undefined;
    const isIgnored = (entry: Entry) => (entry.kind === 'folder' ? scopes.of(entry).isIgnored : scopes.passesBy(entry));
    // A skill may be a link into an ignored folder, but no single link brings an ignored file.
    return !isIgnored(entry) && !(real && tree.links.has(entry) && isIgnored(real));
  }

  private companionsOf(source: Source): Contents {
    const folder = source.format.shipping?.companionsOf(source);
    if (!folder || folder.slots?.size === 1) return { files: [], unreadable: [] };
    const { files, unreadable } = this.contentsOf(folder);
    return { files: files.filter((file) => file !== source.file), unreadable };
  }

  private contentsOf(top: FolderEntry): Contents {
    const known = this.contents.get(top);
    if (known) return known;
    const { tree, scopes } = this.index;
    const contents: Contents = { files: [], unreadable: [] };
    const folders = [top];
    for (const folder of folders) {
      for (const name of [...tree.slotsOf(folder).keys()].sort()) {
        // Where the whole repository is one skill, its tools' files are no part of that.
        const isTooling = !folder.parent && (name.startsWith('.') || name === CONFIG_FILE);
        const entry = isTooling ? undefined : tree.child(folder, name);
        if (!entry || (entry.kind === 'blocked' ? scopes.passesBy(entry) : !this.mayCopy(entry))) continue;
        if (entry.kind === 'blocked') contents.unreadable.push(entry);
        else if (entry.kind === 'folder') folders.push(entry);
        else contents.files.push(entry);
      }
      if (folder.failure !== undefined) contents.unreadable.push(folder);
    }
    this.contents.set(top, contents);
    return contents;
  }
}
