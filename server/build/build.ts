// A whole build, for the command line and the editor alike. It reads the saved files, never an editor's buffers.
import { setImmediate } from 'node:timers/promises';
import { Inspection } from '../../shared/build/inspection';
import { Packer } from '../../shared/build/packer';
import { Places } from '../../shared/build/places';
import { Plan, type Order } from '../../shared/build/plan';
import { Problems, type Problem } from '../../shared/build/problem';
import { Repeats } from '../../shared/build/repeats';
import { shipmentOf, type Yard } from '../../shared/build/shipment';
import type { FileReport } from '../../shared/diagnostics/reporter';
import { OutdatedSummary } from '../../shared/workspace/texts';
import type { Workspace } from '../../shared/workspace/workspace';
import { causeOf } from '../disk/disk';
import { displayPath } from '../targets';
import { contentsOf } from './contents';
import { Outputs, type OutputOptions } from './outputs';

/** The longest that a build keeps a language server from its messages. */
const SLICE_MILLISECONDS = 20;

export interface BuildOptions extends OutputOptions {
  /** Real paths, in place of the configured output folders. */
  readonly outputs?: readonly string[];
  readonly lenient?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

/** The counts are of built folders: a skill has one in each output folder. */
export interface BuildResult {
  readonly written: number;
  readonly unchanged: number;
  readonly removed: number;
  readonly handWritten: number;
  readonly problems: readonly Problem[];
  readonly succeeded: boolean;
}

/** Takes a workspace that has not been scanned yet. */
export async function buildWorkspace(workspace: Workspace, options: BuildOptions): Promise<BuildResult> {
  let resumedAt = performance.now();
  const isDue = () => performance.now() - resumedAt > SLICE_MILLISECONDS;
  const pause = async () => {
    await setImmediate();
    resumedAt = performance.now();
  };

  const reports = new Map<string, FileReport>();
  workspace.startScan();
  while (!workspace.isSettled) {
    workspace.settle(reports, isDue);
    await pause();
  }
  const { index } = workspace;
  const problems = new Problems();
  // What has no source is a settings file, or a folder or link that cannot be read.
  for (const { path, sources, diagnostics } of reports.values())
    if (sources.length === 0) for (const diagnostic of diagnostics) problems.fault(path, diagnostic);

  const places = new Places(index, options.outputs, problems);
  const plan = new Plan(index, places, problems);
  const packer = new Packer(index, places, problems);
  const inspection = new Inspection(plan.reached, reports, problems);
  const yard = { places, packer, problems, inspection, repeats: new Repeats(), isLenient: options.lenient ?? false };
  const outputs = new Outputs(plan, problems, options);
  for (const [done, order] of plan.orders.entries()) {
    const contents = load(order, yard);
    if (contents === 'held') plan.hold(order.source);
    else if (contents !== 'empty') for (const folder of order.folders) outputs.ship(order, folder, contents);
    if (done > 0 && !isDue()) continue;
    options.onProgress?.(done + 1, plan.orders.length);
    await pause();
  }
  for (const folder of [...places.outputs].sort().flatMap((output) => outputs.unclaimedIn(output))) {
    outputs.sweep(folder);
    if (isDue()) await pause();
  }
  return { ...outputs.counts, handWritten: plan.handWritten, problems: problems.all, succeeded: !problems.hasFailed };
}

function load(order: Order, yard: Yard) {
  try {
    const shipment = shipmentOf(order, yard);
    return typeof shipment === 'string' ? shipment : contentsOf(shipment);
  } catch (error) {
    const { path } = error as { path?: string };
    const cause = error instanceof OutdatedSummary ? 'it changed during the build' : causeOf(error);
    const subject = path === undefined ? '' : `${displayPath(path)} cannot be read: `;
    yard.problems.fail(order.source.path, `Not built: ${subject}${cause}.`);
    return 'held';
  }
}
