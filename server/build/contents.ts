import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import type { Shipment } from '../../shared/build/shipment';
import { SKILL_FILE } from '../../shared/formats/shipping';
import { MAX_SHIPPED_BYTES } from '../../shared/limits';

export interface Content {
  readonly bytes: Buffer;
  readonly hash: string;
  /** The permissions of the file that it is a copy of. */
  readonly mode?: number;
}

/** SKILL.md comes last, so that no agent finds a skill before its files. */
export function contentsOf({ skillFile, copies }: Shipment): Map<string, Content> {
  const contents = new Map<string, Content>();
  let total = 0;
  for (const [path, realPath] of copies) {
    const { size, mode } = statSync(realPath);
    if ((total += size) > MAX_SHIPPED_BYTES)
      throw new Error(`its files are larger than ${MAX_SHIPPED_BYTES / 2 ** 20} MiB in all`);
    const bytes = readFileSync(realPath);
    contents.set(path, { bytes, hash: hashOf(bytes), mode: mode & 0o777 });
  }
  const bytes = Buffer.from(skillFile);
  return contents.set(SKILL_FILE, { bytes, hash: hashOf(bytes) });
}

export const isText = (bytes: Buffer) => !bytes.includes(0);

/** Git may change a text's line ends on checkout, which is neither an edit nor drift. */
export function hashOf(bytes: Buffer): string {
  const hash = createHash('sha256');
  if (!bytes.includes(0x0d) || !isText(bytes)) hash.update(bytes);
  else hash.update(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
  return hash.digest('hex');
}
