import { CONFIG_FILE, type Config } from '../config/config';
import { quote } from '../diagnostics/fault';
import { childPath, folderOf, isWithin, relativePath, resolvePath } from '../text/paths';
import type { FolderEntry } from '../workspace/entries';
import type { Source } from '../workspace/source';
import type { SourceIndex } from '../workspace/source-index';
import { foldersAbove, staysInside } from './names';
import type { Problems } from './problem';

const AGENT_HOMES = ['.claude', '.agents'];
const DEFAULT_OUTPUTS = AGENT_HOMES.map((home) => `${home}/skills`);

/** Where output goes, by real path: two names for one folder are one place. */
export class Places {
  /** Every output folder that may hold an earlier build, even where its last source has gone. */
  readonly outputs = new Set<string>();
  /** The output folders that hold nothing else, as opposed to one that is the project's own folder. */
  private readonly dedicated = new Set<string>();
  /** Folders whose settings cannot be read. Nothing below them is built or removed. */
  private readonly frozen: string[] = [];
  private readonly byBase = new Map<string, string[]>();

  constructor(
    private readonly index: SourceIndex,
    /** Folders that the user has named. Only these may lie outside the workspace. */
    private readonly given: readonly string[] | undefined,
    private readonly problems: Problems,
  ) {
    const folders = [...index.tree.roots];
    for (const root of folders) for (const output of given ?? []) this.add(output, root);
    for (const folder of folders) {
      if (!this.survey(folder)) continue;
      for (const slot of folder.slots?.values() ?? []) {
        if (typeof slot === 'object' && slot.kind === 'folder' && !index.scopes.passesBy(slot)) folders.push(slot);
      }
    }
  }

  isFrozen(path: string): boolean {
    return this.frozen.some((folder) => isWithin(folder, path));
  }

  /** The folder from which a source's default outputs and its own path are spelled. */
  baseOf(source: Source): string {
    const { tree } = this.index;
    const own = source.format.shipping?.baseOf(source);
    if (own !== undefined && tree.inside(own) !== undefined) return own;
    // The command line takes the nearest settings for the workspace's root, so a build from further up must too.
    const { path } = source.config;
    return path === undefined ? this.rootOf(source.path) : folderOf(path);
  }

  rootOf(path: string): string {
    return this.index.tree.roots.find((root) => isWithin(root.path, path))?.path ?? path;
  }

  outputsOf(source: Source): readonly string[] {
    if (this.given) return this.given;
    const { buildOut, path = source.path } = source.config;
    const base = buildOut ? folderOf(path) : this.baseOf(source);
    const key = `${buildOut ? 'set' : 'default'} ${base}`;
    let outputs = this.byBase.get(key);
    if (!outputs) {
      const refuse = (written: string) =>
        this.problems.fail(
          buildOut ? path : childPath(base, written),
          `Nothing is built in ${quote(written)}: it is a broken link, or leads out of the workspace or into .git.`,
        );
      outputs = [...new Set(this.locate(base, source.config, refuse))];
      this.byBase.set(key, outputs);
    }
    return outputs;
  }

  /** Whether a path is an output folder or lies in one. */
  isOutput(realPath: string): boolean {
    return this.dedicated.has(realPath) || foldersAbove(realPath).some((folder) => this.dedicated.has(folder));
  }

  /** Whether a skill sits where `build` writes, and agents read it as it is. */
  isHandWritten({ format, file: { realPath } }: Source): boolean {
    if (!format.shipping?.isReadByAgents) return false;
    return this.outputs.has(folderOf(folderOf(realPath))) || this.isOutput(realPath);
  }

  /** Says whether the folders below are worth a look. */
  private survey(folder: FolderEntry): boolean {
    const { tree, scopes } = this.index;
    const { config, isIgnored } = scopes.of(folder);
    if (isIgnored) return false;
    const settings = tree.child(folder, CONFIG_FILE);
    if (settings?.kind === 'blocked' || (settings && config.faults.some(({ severity }) => severity === 'error'))) {
      const cause = settings.kind === 'blocked' ? settings.cause : 'it has errors';
      this.problems.fail(settings.path, `Nothing that this file governs is built or removed: ${cause}.`);
      this.frozen.push(folder.path);
      return false;
    }
    const hasOutputs = config.buildOut ? settings : AGENT_HOMES.some((home) => folder.slots?.has(home));
    if (hasOutputs && !this.given) for (const output of this.locate(folder.path, config)) this.add(output, folder);
    return true;
  }

  private add(output: string, base: FolderEntry): void {
    this.outputs.add(output);
    if (!isWithin(output, base.realPath)) this.dedicated.add(output);
  }

  private locate(base: string, { buildOut }: Config, refuse?: (written: string) => void): string[] {
    const { tree } = this.index;
    return (buildOut ?? DEFAULT_OUTPUTS).flatMap((written) => {
      const realPath = tree.realPathOf(resolvePath(base, written.replaceAll('\\', '/')));
      const path = realPath === undefined || written.startsWith('~') ? undefined : tree.pathOfReal(realPath);
      const inRoot = path === undefined ? undefined : relativePath(this.rootOf(path), path);
      if (realPath !== undefined && inRoot !== undefined && (inRoot === '' || staysInside(inRoot))) return realPath;
      refuse?.(written);
      return [];
    });
  }
}
