// The package's API, shipped as it stands here. The compiler holds api.ts and results.ts to it.

/** Opens a folder as a workspace. Nothing outside it is read. Throws if it is not a readable folder. */
export function openWorkspace(folder: string): Workspace;

/** A view of the files as they were when first needed. Paths, given and returned, start from the workspace's folder. */
export interface Workspace {
  /** Every fault in the workspace, by file and position. */
  check(): Finding[];
  /** What the model will read of a file, a skill's folder or a slug. Throws unless that names exactly one skill. */
  resolve(fileOrSlug: string, options?: ResolveOptions): Resolved | Refused;
  /** Says that files or folders were created, changed or deleted. */
  changed(paths: readonly string[]): void;
}

export interface ResolveOptions {
  /** Which skill, where a file holds several. */
  skill?: string;
  /** Values for placeholders. When present, even if empty, placeholders are filled. */
  variables?: Readonly<Record<string, string>>;
}

export interface Resolved extends ResolvedText {
  refused: false;
  /** The errors and warnings of every file that took part. */
  diagnostics: Finding[];
  /** What the text leaves out without being at fault, such as remote imports. */
  notes: string[];
}

export interface Refused {
  refused: true;
  diagnostics: Finding[];
  /** The cause, where it is none of the diagnostics. */
  reason?: string;
}

export interface ResolvedText {
  text: string;
  properties: Record<string, unknown>;
  /** Joined, these are `text`. Each has the place that it came from, unless it is generated. */
  segments: ({ kind: 'source' | 'value' | 'skipped' | 'generated'; text: string } & Partial<Place>)[];
}

export interface Finding extends Place {
  severity: 'error' | 'warning' | 'info';
  /** Such as `include-cycle`. */
  code: string;
  message: string;
}

/** Lines and columns count from 1, and columns in UTF-16 units. The end is exclusive. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}
