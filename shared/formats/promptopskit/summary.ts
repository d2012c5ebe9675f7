import type { ListedReference } from '../../frontmatter/includes';
import type { Placeholder } from '../../resolve/placeholders';
import type { Extent } from '../../resolve/too-large';
import type { Span } from '../../text/span';
import type { Source } from '../../workspace/source';
import type { Link, Summary } from '../format';

export const DEFAULTS_FILE = 'defaults.md';

/** Also matches the escape `\{\{`, with no name. */
export const PLACEHOLDER = /\\\{\\\{|\{\{\s*([A-Za-z_]\w*)\s*(?:\|\s*(?:compress|toon|compact|code)\s*)?\}\}/g;

/** A prompt, or a `defaults.md`. */
export interface PromptSummary extends Summary {
  readonly head: string;
  readonly references: readonly ListedReference[];
  /** Even an empty list replaces an inherited one. */
  readonly listsIncludes: boolean;
  /** Whether a fault in the frontmatter stops resolving. */
  readonly isBroken: boolean;
  readonly instructions: Span | undefined;
  readonly template: Span | undefined;
  readonly hasHeadings: boolean;
  /** The names under `context.inputs`, if that is there. */
  readonly inputs: readonly string[] | undefined;
  /** Those in the sections that are rendered. */
  readonly placeholders: readonly Placeholder[];
}

/** What a file comes to when it is included, and so gets no defaults. */
export interface Inclusion extends Extent {
  readonly fails: boolean;
}

export type PromptSource = Source<PromptSummary, Inclusion>;
export type PromptLink = Link<PromptSummary, Inclusion>;
