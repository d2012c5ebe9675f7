import { detach } from '../../text/span';

/** A summary keeps strings up to this length, so that lists can be merged without reading files. */
export const MAX_KEPT_LENGTH = 200;
const MAX_REMEMBERED = 4096;

const remembered = new Map<string, string>();

/** A copy of a short string for a summary. Keys, tool names and stock phrases recur in file after file, and so share one. */
export function keep(slice: string): string {
  let copy = remembered.get(slice);
  if (copy === undefined) {
    if (remembered.size === MAX_REMEMBERED) remembered.clear();
    copy = detach(slice);
    if (copy.length <= MAX_KEPT_LENGTH) remembered.set(copy, copy);
  }
  return copy;
}
