import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { FileReport } from '../../shared/diagnostics/reporter';
import type { Workspace } from '../../shared/workspace/workspace';

/** Messages arrive on the same event loop, so this is the longest that background work makes one wait. */
const SLICE_MILLISECONDS = 2;
/** The protocol library takes several turns of the event loop for one request, and each would wait for a slice. */
const TURNS_BETWEEN_SLICES = 6;
/** What a keystroke outdates is rechecked for this long at once. The rest, a hub's includers, waits for a pause. */
const EAGER_MILLISECONDS = 25;
const PAUSE_MILLISECONDS = 200;

interface Events {
  report: [report: FileReport, workspace: Workspace];
  /** A workspace is gone, and nothing more will be heard of its files. */
  closed: [workspace: Workspace];
  /** After each slice of work. */
  progress: [];
  settled: [];
}

/** Steps the workspaces in short slices, for as long as they have work. */
export class Pump extends EventEmitter<Events> {
  private isRunning = false;
  private editedAt = -Infinity;
  private lastSent: Promise<unknown> | undefined;

  constructor(
    private readonly workspaces: () => readonly Workspace[],
    private readonly failed: (error: unknown) => void,
  ) {
    super();
    this.setMaxListeners(0);
  }

  get isSettled(): boolean {
    return this.workspaces().every((workspace) => workspace.isSettled);
  }

  wake(): void {
    if (!this.isSettled) this.start();
  }

  /** Takes the steps for open files now, so that a keystroke's diagnostics wait for nothing else. */
  hurry(workspace: Workspace): void {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    do this.step(workspace);
    while (workspace.hasOutdatedOpenFile && performance.now() < deadline);
    this.editedAt = performance.now();
    this.start();
  }

  /** Holds back further work until a message is out, so that no answer queues behind thousands of diagnostics. */
  waitFor(sending: Promise<unknown>): void {
    this.lastSent = sending.catch(() => undefined);
  }

  /** Waits until all files and all who include them are known. */
  async settled(): Promise<void> {
    while (!this.isSettled) {
      this.wake();
      await new Promise<void>((resolve) => this.once('settled', resolve));
    }
  }

  private start(): void {
    if (!this.isRunning) this.run().catch(this.failed);
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    try {
      do {
        await this.giveWay();
        this.runSlice();
      } while (!this.isSettled);
    } finally {
      this.isRunning = false;
    }
    this.emit('settled');
  }

  private async giveWay(): Promise<void> {
    await this.lastSent;
    for (let turn = 0; turn < TURNS_BETWEEN_SLICES; turn++) await nextTurn();
    while (this.waitsForPause()) await sleep(EAGER_MILLISECONDS / 2);
  }

  private waitsForPause(): boolean {
    const sinceEdit = performance.now() - this.editedAt;
    if (sinceEdit < EAGER_MILLISECONDS || sinceEdit > PAUSE_MILLISECONDS || this.isSettled) return false;
    return this.workspaces().every((workspace) => workspace.isScanned && !workspace.hasOutdatedOpenFile);
  }

  private runSlice(): void {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    for (const workspace of this.workspaces()) {
      while (!workspace.isSettled && performance.now() < deadline) this.step(workspace);
    }
    this.emit('progress');
  }

  private step(workspace: Workspace): void {
    try {
      const report = workspace.step();
      if (report) this.emit('report', report, workspace);
    } catch (error) {
      // The step has left its queue, so one bad file cannot stop the rest.
      this.failed(error);
    }
  }
}
