// Decides what is built where, and what must not be touched. It needs a settled workspace, and writes nothing.
import { quote } from '../diagnostics/fault';
import { reachedFrom } from '../graph/reach';
import { MultiMap } from '../multi-map';
import { childPath, folderOf } from '../text/paths';
import type { Source } from '../workspace/source';
import type { SourceIndex } from '../workspace/source-index';
import { isFragment } from './fragments';
import { builtName, fold } from './names';
import type { Places } from './places';
import type { Problems } from './problem';

export interface Order {
  readonly source: Source;
  /** What the source calls the skill. Absent for a file in which none was found, and which may only be broken. */
  readonly skill: string | undefined;
  /** The name of the built folder. */
  readonly name: string;
  /** The real paths of the folders to write. */
  readonly folders: string[];
}

/** Whether the file that a marker names is still in the workspace, or may be. */
export type Whereabouts = 'elsewhere' | 'unreadable' | 'kept' | 'gone';

export class Plan {
  readonly orders: Order[] = [];
  /** The sources of the orders, and all that they include. */
  readonly reached: ReadonlySet<Source>;
  handWritten = 0;
  /** By folded path, whether or not the skill turns out to be fit to ship. */
  private readonly claims = new MultiMap<string, Order>();
  private readonly contested = new Set<Order>();
  private readonly ordersBySource = new MultiMap<string, Order>();
  private readonly held = new Set<string>();
  /** For each folder with a source below it, by folded path, one of those. */
  private readonly sourceFolders = new Map<string, Source>();

  constructor(
    private readonly index: SourceIndex,
    private readonly places: Places,
    private readonly problems: Problems,
  ) {
    const sources = [...index.catalog.all()].sort((a, b) => (a.path < b.path ? -1 : 1));
    for (const source of sources) this.consider(source);
    this.reached = reachedFrom(this.orders.map(({ source }) => source));
    for (const source of this.reached) this.protect(source);
    this.refuseClashes();
  }

  /** Keeps all that was built from a source, under whatever name. */
  hold(source: Source): void {
    this.held.add(source.file.realPath);
  }

  isClaimed(folder: string): boolean {
    return [...this.claims.get(fold(folder))].length > 0;
  }

  sourceIn(folder: string): Source | undefined {
    return this.sourceFolders.get(fold(folder));
  }

  /** Call this once every order has been tried. A file that no longer has the skill counts as gone. */
  whereaboutsOf(realPath: string, name: string): Whereabouts {
    const { tree } = this.index;
    const path = tree.pathOfReal(realPath);
    const entry = path === undefined ? undefined : tree.walk(path)?.entry;
    if (path === undefined || !entry) return 'elsewhere';
    if (entry.kind === 'blocked' || (entry.kind === 'folder' && entry.failure !== undefined)) return 'unreadable';
    const isStillBuilt = [...this.ordersBySource.get(realPath)].some((order) => order.name === name);
    return isStillBuilt || this.held.has(realPath) || this.places.isFrozen(path) ? 'kept' : 'gone';
  }

  private consider(source: Source): void {
    if (this.places.isHandWritten(source)) return this.leaveAlone(source);
    this.protect(source);
    const isCandidate = this.index.ownerOf(source.file) === source && !this.places.isFrozen(source.path);
    const skills = isCandidate ? source.format.shipping?.skillsIn(source) : undefined;
    if (!skills || isFragment(source, source.summary.name)) return;
    if (skills.length === 0) this.orders.push({ source, skill: undefined, name: '', folders: [] });
    for (const skill of skills) if (!isFragment(source, skill)) this.order(source, skill);
  }

  private leaveAlone(source: Source): void {
    this.handWritten++;
    const hasIncludes = source.summary.references.length > 0;
    const isAtHome = folderOf(folderOf(source.path)) === childPath(this.places.baseOf(source), 'skills');
    // Any other is a mere file in the way, which --force may replace.
    if (hasIncludes || isAtHome || source.includers.size > 0) this.protect(source);
    if (!hasIncludes) return;
    const advice = isAtHome ? 'Build to another folder' : 'Move it to skills/';
    this.problems.fail(
      source.path,
      `This skill sits in an output folder, where agents ignore its includes. ${advice}.`,
    );
  }

  private order(source: Source, skill: string): void {
    const name = builtName(skill);
    if (name === '') {
      this.hold(source);
      return this.problems.fail(source.path, `Not built: the name ${quote(skill)} has no letter or digit.`);
    }
    if (name !== skill)
      this.problems.warn(source.path, `${quote(skill)} is no valid name for agents, and is built as ${quote(name)}.`);
    const order = { source, skill, name, folders: this.places.outputsOf(source).map((out) => childPath(out, name)) };
    this.orders.push(order);
    this.ordersBySource.add(source.file.realPath, order);
    for (const folder of order.folders.map(fold)) {
      const [rival] = this.claims.get(folder);
      if (rival) this.contested.add(rival).add(order);
      this.claims.add(folder, order);
    }
  }

  private protect(source: Source): void {
    let folder = folderOf(fold(source.file.realPath));
    for (; !this.sourceFolders.has(folder); folder = folderOf(folder)) this.sourceFolders.set(folder, source);
  }

  private refuseClashes(): void {
    for (const order of this.contested) {
      const free = order.folders.filter((folder) => {
        const rival = this.rivalOf(order, folder);
        if (!rival) return true;
        const other = rival.source === order.source ? quote(rival.skill ?? '') : rival.source.label;
        const message = `Not built: ${other} and ${order.source.label} would both become ${quote(order.name)}. Rename one, or list it in build.fragments.`;
        this.problems.fail(order.source.path, message);
        return false;
      });
      order.folders.splice(0, Infinity, ...free);
    }
  }

  private rivalOf(order: Order, folder: string): Order | undefined {
    for (const other of this.claims.get(fold(folder))) if (other !== order) return other;
    return undefined;
  }
}
