import { join } from 'node:path';
import { enginePath } from './disk/disk';

/** The page that explains each code. It ships beside the bundles, so it matches them and needs no network. */
export function manualPath(): string {
  return enginePath(join(__dirname, '..', 'docs', 'diagnostics.md'));
}
