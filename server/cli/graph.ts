import { draw, neighbourhoodOf } from '../../shared/graph/drawing';
import { reachedFrom } from '../../shared/graph/reach';
import { byPath } from '../../shared/graph/uses';
import { enginePath } from '../disk/disk';
import { openFolders } from '../open';
import { findSkill, rootOf } from '../targets';
import { DRAWINGS } from './drawings';

export function graph(named: string | undefined, { format }: { format: keyof typeof DRAWINGS }): void {
  const found = named === undefined ? undefined : findSkill(named);
  const workspace = found?.workspace ?? openFolders([rootOf(enginePath('.')).path]);
  if (workspace.index.tree.roots.some(({ isScanned }) => !isScanned)) workspace.startScan();
  workspace.settle();
  const sources = found ? neighbourhoodOf(found.source) : reachedFrom(workspace.index.catalog.all());
  process.stdout.write(DRAWINGS[format](draw([...sources].sort(byPath))));
}
