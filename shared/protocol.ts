// The messages that Skillweave adds to LSP, typed once for both ends. All text in them is plain, never Markdown.
import type { Location, Range } from 'vscode-languageserver-types';
import type { Code, Severity } from './diagnostics/fault';
import type { Variable } from './formats/format';

export interface Requests {
  /** What a file is to Skillweave; null for any other file. */
  'skillweave/describe': { params: { uri: string }; result: FileDescription | null };
  'skillweave/preview': { params: PreviewParams; result: Preview | null };
  'skillweave/projects': { params: null; result: Project[] };
  /** A page of a project's skills, by name. */
  'skillweave/skills': { params: { project: string; offset: number; limit: number }; result: SkillItem[] };
  'skillweave/includes': { params: { uri: string }; result: IncludeItem[] };
  /** The whole workspace if it is small; otherwise, or with `neighbourhood`, what lies around `uri`. */
  'skillweave/graph': { params: { uri?: string; neighbourhood?: boolean }; result: Graph };
  /** Where a new skill belongs and what it says, or why the name will not do. Without a project, it starts one. */
  'skillweave/newSkill': {
    params: { project?: string; name: string };
    result: { uri: string; text: string } | { refusal: string };
  };
}

export interface Notifications {
  /** To the client: previews, the view and the graph may be out of date. */
  'skillweave/changed': null;
  /** To the server: an open file without unsaved edits was deleted, so its buffer no longer stands in for it. */
  'skillweave/orphaned': { uri: string };
}

/** Run by the server through `workspace/executeCommand`, so that any editor can call them. */
export const SERVER_COMMANDS = {
  /** `[uri, skill?]`: returns the resolved text. */
  resolve: 'skillweave.resolve',
  /** `[uri, skill?]`: has the editor show the resolved text. */
  showResolved: 'skillweave.showResolved',
  /** `[]`: builds every workspace folder, with progress, and returns a `BuildSummary`. */
  build: 'skillweave.runBuild',
  /** `[uri]` */
  removeByteOrderMark: 'skillweave.removeByteOrderMark',
} as const;

/** Run by the extension. Lenses use them where the client's `initializationOptions` set `clientCommands`. */
export const CLIENT_COMMANDS = {
  /** `[uri, skill?]` */
  openPreview: 'skillweave.openPreview',
  /** `[uri, position]`: lists the references to what stands there. */
  showIncluders: 'skillweave.showIncluders',
} as const;

export interface InitializationOptions {
  readonly clientCommands?: boolean;
}

export type FileDescription = { kind: 'skill'; name: string; project: string } | { kind: 'output'; sourceUri: string };

export interface PreviewParams {
  uri: string;
  skill?: string;
  /** When present, even if empty, placeholders are filled. */
  variables?: Record<string, string>;
  /** Resolves the files as last committed. */
  revision?: 'HEAD';
}

export interface Preview {
  name: string;
  /** What to show: the resolved text, below its merged properties if it has any; or the causes of a refusal. */
  shown: string;
  /** The resolved text, byte for byte; absent where the format refuses. */
  resolved?: string;
  tokens?: number;
  /** Stretches of `shown`, in order. */
  parts: PreviewPart[];
  faults: PreviewFault[];
  /** What the text leaves out without being at fault. */
  notes: string[];
  skills: string[];
  skill?: string;
  variables: Variable[];
}

export interface PreviewPart {
  kind: 'own' | 'included' | 'defaults' | 'skipped' | 'properties' | 'fault';
  range: Range;
  label: string;
  tokens: number;
  /** Whether the same text arrived further up. */
  isRepeat: boolean;
  /** Stretches of the part that map line for line to a place in a file. */
  origins: { range: Range; location: Location }[];
}

export interface PreviewFault {
  location: Location;
  /** The file and line, for people. */
  place: string;
  severity: Severity;
  code: Code;
  message: string;
}

export interface FaultCounts {
  errors: number;
  warnings: number;
}

export interface Project extends FaultCounts {
  id: string;
  /** The project's folder, relative to the workspace. */
  label: string;
  uri: string;
  format: string;
  skillCount: number;
}

export interface SkillItem extends FaultCounts {
  uri: string;
  name: string;
  description?: string;
  includeCount: number;
}

export interface IncludeItem {
  written: string;
  /** Where the include is written. */
  location: Location;
  state: IncludeState;
  target?: SkillItem;
}

export type IncludeState = 'ok' | 'cycle' | 'missing' | 'remote' | 'defaults';

export interface Graph {
  nodes: GraphNode[];
  edges: { from: string; to: string; state: IncludeState }[];
  /** The id of the node that the graph was drawn around. */
  focus?: string;
  /** Whether nodes were left out to keep the graph readable. */
  isPartial: boolean;
}

export interface GraphNode extends FaultCounts {
  id: string;
  name: string;
  description?: string;
  state: IncludeState;
  /** The file, or for a missing target the include that names it. */
  location: Location;
}

export interface BuildSummary {
  written: number;
  unchanged: number;
  removed: number;
  /** One line for each fault met and each thing left unwritten. */
  problems: string[];
  succeeded: boolean;
}
