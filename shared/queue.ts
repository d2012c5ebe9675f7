/**
 * First in, first out, holding each item once. A `Set` alone would do, but finding its first item
 * slows down with every item that was deleted before it.
 */
export class Queue<T> {
  private readonly waiting = new Set<T>();
  private readonly order: T[] = [];
  private next = 0;

  get size(): number {
    return this.waiting.size;
  }

  add(item: T): void {
    if (this.waiting.size < this.waiting.add(item).size) this.order.push(item);
  }

  take(): T | undefined {
    if (this.next === this.order.length) return undefined;
    const item = this.order[this.next++] as T;
    this.waiting.delete(item);
    if (this.next === this.order.length) this.next = this.order.length = 0;
    return item;
  }
}
