import { EventEmitter } from 'node:events';
import type { FileReport } from '../../shared/diagnostics/reporter';
import type { Workspace } from '../../shared/workspace/workspace';

/** Messages arrive on the same event loop, so this is the longest that background work makes one wait. */
const SLICE_MILLISECONDS = 2;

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
  private scheduled: NodeJS.Immediate | undefined;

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
    if (!this.isSettled) this.scheduled ??= setImmediate(() => this.runSlice());
  }

  /** Takes the steps for open files now, so that a keystroke's diagnostics wait for nothing else. */
  hurry(workspace: Workspace): void {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    do this.step(workspace);
    while (workspace.hasOutdatedOpenFile && performance.now() < deadline);
    this.scheduled ??= setImmediate(() => this.runSlice());
  }

  /** Waits until all files and all who include them are known. */
  async settled(): Promise<void> {
    while (!this.isSettled) {
      this.wake();
      await new Promise<void>((resolve) => this.once('settled', resolve));
    }
  }

  private runSlice(): void {
    this.scheduled = undefined;
    const deadline = performance.now() + SLICE_MILLISECONDS;
    for (const workspace of this.workspaces()) {
      while (!workspace.isSettled && performance.now() < deadline) this.step(workspace);
    }
    this.emit('progress');
    if (this.isSettled) this.emit('settled');
    else this.wake();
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
