import { SKILL_FILE } from '../formats/shipping';
import { OUTPUT_MARKER } from '../workspace/scope';
import { fold, foldersAbove, isTemporary, staysInside } from './names';

/** The files that go beside one SKILL.md. No two of their paths clash, on any system. */
export class Layout {
  /** The real path to copy, by the path in the built folder. */
  readonly files = new Map<string, string>();
  private readonly foldedFiles = new Set([fold(SKILL_FILE), OUTPUT_MARKER]);
  private readonly foldersByFold = new Map<string, string>();

  fits(path: string, realPath: string): boolean {
    if (this.files.get(path) === realPath) return true;
    if (!staysInside(path) || isTemporary(path)) return false;
    if (this.foldedFiles.has(fold(path)) || this.foldersByFold.has(fold(path))) return false;
    return foldersAbove(path).every(
      (folder) => !this.foldedFiles.has(fold(folder)) && (this.foldersByFold.get(fold(folder)) ?? folder) === folder,
    );
  }

  /** Says whether the file has its place. */
  put(path: string, realPath: string): boolean {
    if (!this.fits(path, realPath)) return false;
    this.files.set(path, realPath);
    this.foldedFiles.add(fold(path));
    for (const folder of foldersAbove(path)) this.foldersByFold.set(fold(folder), folder);
    return true;
  }
}
