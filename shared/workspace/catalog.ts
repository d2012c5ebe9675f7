import { MultiMap } from '../multi-map';
import type { Source } from './source';

/** The files that are reported, by name. Complete once the workspace has settled. */
export class Catalog {
  size = 0;
  private readonly byName = new MultiMap<string, Source>();
  private readonly askers = new MultiMap<string, Source>();
  private readonly asked = new Map<Source, string[]>();

  constructor(private readonly outdated: (asker: Source) => void) {}

  /** Whether any check has asked for a name, and so depends on the whole scan. */
  get isAskedFor(): boolean {
    return this.asked.size > 0;
  }

  all(): Iterable<Source> {
    return this.byName.values();
  }

  allNames(): Iterable<string> {
    return this.byName.keys();
  }

  has(source: Source): boolean {
    return source.listedAs !== undefined;
  }

  named(name: string): Iterable<Source> {
    return this.byName.get(name);
  }

  /** The same, for a check that has to run again when the answer changes. */
  namedFor(asker: Source, name: string): Iterable<Source> {
    this.askers.add(name, asker);
    const asked = this.asked.get(asker);
    if (asked) asked.push(name);
    else this.asked.set(asker, [name]);
    return this.named(name);
  }

  forgetQuestions(asker: Source): void {
    if (this.asked.size === 0) return;
    for (const name of this.asked.get(asker) ?? []) this.askers.delete(name, asker);
    this.asked.delete(asker);
  }

  set(source: Source, isListed: boolean): void {
    const before = source.listedAs;
    const name = isListed ? source.summary.name : undefined;
    if (name === before) return;
    source.listedAs = name;
    if (before !== undefined) {
      this.size--;
      this.byName.delete(before, source);
      this.tellAskers(before);
    }
    if (name !== undefined) {
      this.size++;
      this.byName.add(name, source);
      this.tellAskers(name);
    }
  }

  private tellAskers(name: string): void {
    if (!this.isAskedFor) return;
    for (const asker of [...this.askers.get(name)]) {
      // It asks again when it is checked.
      this.askers.delete(name, asker);
      this.outdated(asker);
    }
  }
}
