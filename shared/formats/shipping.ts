import type { Origin } from '../resolve/segment';
import type { Extent } from '../resolve/too-large';
import type { FolderEntry } from '../workspace/entries';
import type { Source } from '../workspace/source';
import type { Composition, Summary } from './format';

/** The file that makes a folder a skill. */
export const SKILL_FILE = 'SKILL.md';

/** What `build` needs to write a format's skills as Agent Skills. */
export interface Shipping<S extends Summary = Summary, F = unknown> {
  /** Whether agents load this format's files as they are, so that one may sit in an output folder. */
  readonly isReadByAgents: boolean;
  /** Whether a text still resolves with a missing or circular include, which leaves a comment. */
  readonly skipsIncludes: boolean;
  /** The names of a file's skills. Nothing for a file that is only a part of others. */
  skillsIn(source: Source<S, F>): readonly string[] | undefined;
  /** The folder that gets the default output folders, where the format marks one. */
  baseOf(source: Source<S, F>): string | undefined;
  /** The folder whose other files belong to the skill. */
  companionsOf(source: Source<S, F>): FolderEntry | undefined;
  /** What resolving would take, where the format can tell beforehand. */
  extentOf?(source: Source<S, F>): Extent;
  cargoOf(source: Source<S, F>, composition: Composition): Cargo;
}

export interface Cargo {
  /** The frontmatter under its Agent Skills keys: JSON values, with `Unquoted` among them. */
  readonly fields: Readonly<Record<string, unknown>>;
  readonly attachments?: readonly Attachment[];
}

/** A file that a skill names outside its text. */
export interface Attachment {
  /** The folder for it in the built skill, and the key under `metadata` that lists it. */
  readonly group: string;
  /** A path from the file of `origin`. */
  readonly written: string;
  readonly origin: Origin;
}

/** A YAML scalar that keeps its spelling: `1.10` is not `1.1`, and readers disagree on `no`. */
export class Unquoted {
  constructor(readonly text: string) {}
}

/** The fields of the specification, and those by which agents treat a skill differently. */
export const AGENT_FIELDS = [
  ...['description', 'license', 'compatibility', 'metadata', 'allowed-tools', 'disallowed-tools'],
  ...['user-invocable', 'disable-model-invocation', 'argument-hint', 'arguments', 'when_to_use'],
  ...['model', 'effort', 'context', 'agent', 'background', 'hooks', 'paths', 'globs', 'shell'],
];
