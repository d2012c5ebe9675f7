// A workspace held in memory, for tests of the engine. Paths are relative to its root.
import { resolve } from '../../shared/resolve/resolve';
import { textOf } from '../../shared/resolve/segment';
import { FileError } from '../../shared/workspace/file-system';
import { Workspace } from '../../shared/workspace/workspace';

export const ROOT = '/workspace';
export const CURSOR = '$0';

export class MemoryDisk {
  reads = 0;
  listings = 0;

  constructor(files) {
    this.files = new Map(Object.entries(files).map(([path, text]) => [`${ROOT}/${path}`, text]));
  }

  list(folder) {
    this.listings++;
    return this.#entriesIn(folder);
  }

  kindOf(path) {
    if (this.files.has(path)) return 'file';
    return path === ROOT || this.#entriesIn(path).size > 0 ? 'folder' : undefined;
  }

  realPath(path) {
    return path;
  }

  read(path) {
    this.reads++;
    if (!this.files.has(path)) throw new FileError('no such file or directory');
    return this.files.get(path);
  }

  #entriesIn(folder) {
    const entries = new Map();
    for (const path of this.files.keys()) {
      if (!path.startsWith(`${folder}/`)) continue;
      const [name, ...rest] = path.slice(folder.length + 1).split('/');
      entries.set(name, rest.length > 0 ? 'folder' : 'file');
    }
    return entries;
  }
}

/** Scans `files`. One of them may hold `$0`, which marks the cursor. */
export function openMemory(files) {
  const [markedPath, markedText] = Object.entries(files).find(([, text]) => text.includes(CURSOR)) ?? [];
  const disk = new MemoryDisk(markedPath ? { ...files, [markedPath]: markedText.replace(CURSOR, '') } : files);
  const workspace = new Workspace(disk, [ROOT], (text) => text.split(/\s+/).filter(Boolean).length);
  const reports = new Map();
  workspace.startScan();
  workspace.settle(reports);
  const source = (path) => workspace.sourceAt(`${ROOT}/${path}`);

  return {
    disk,
    workspace,
    source,
    cursor: markedPath && { source: source(markedPath), offset: markedText.indexOf(CURSOR) },

    /** Every diagnostic, with `file` and the `marked` text. */
    diagnostics() {
      return [...workspace.settle(reports).values()]
        .sort((a, b) => (a.path < b.path ? -1 : 1))
        .flatMap(({ path, diagnostics, sources }) =>
          diagnostics.map((diagnostic) => {
            const live = sources.at(-1);
            const { start, end } = diagnostic.range;
            const marked = live?.text().slice(live.offsetAt(start), live.offsetAt(end));
            return { file: path.slice(ROOT.length + 1), marked, ...diagnostic };
          }),
        );
    },

    /** Each diagnostic as `file code «marked text»`. */
    marks() {
      return this.diagnostics().map(({ file, code, marked }) => `${file} ${code} «${marked ?? ''}»`);
    },

    /** The resolution, with its `text`. `variables` is a plain object. */
    resolve(path, { skill, variables } = {}) {
      const resolution = resolve(source(path), { skill, variables: variables && new Map(Object.entries(variables)) });
      return { ...resolution, text: resolution.refused ? undefined : textOf(resolution.segments) };
    },

    /** Changes a file on disk, or deletes it, and says so. */
    write(path, text) {
      if (text === undefined) disk.files.delete(`${ROOT}/${path}`);
      else disk.files.set(`${ROOT}/${path}`, text);
      workspace.changed([`${ROOT}/${path}`]);
    },

    /** Changes a file in the editor, or closes it. */
    edit: (path, text) => workspace.edit(`${ROOT}/${path}`, text),
  };
}
