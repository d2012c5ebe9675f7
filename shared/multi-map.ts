/** A map to sets of objects. Most keys have one value, which is kept without a set around it. */
export class MultiMap<K, V extends object> {
  private readonly slots = new Map<K, V | Set<V>>();

  add(key: K, value: V): void {
    const slot = this.slots.get(key);
    if (slot === undefined) this.slots.set(key, value);
    else if (slot instanceof Set) slot.add(value);
    else if (slot !== value) this.slots.set(key, new Set([slot, value]));
  }

  delete(key: K, value: V): void {
    const slot = this.slots.get(key);
    if (slot === value || (slot instanceof Set && slot.delete(value) && slot.size === 0)) this.slots.delete(key);
  }

  get(key: K): Iterable<V> {
    const slot = this.slots.get(key);
    if (slot === undefined) return [];
    return slot instanceof Set ? slot : [slot];
  }

  keys(): Iterable<K> {
    return this.slots.keys();
  }

  *values(): Iterable<V> {
    for (const key of this.slots.keys()) yield* this.get(key);
  }
}
