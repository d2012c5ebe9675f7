import type { Fault } from '../../diagnostics/fault';
import type { FenceRule } from '../../frontmatter/fences';
import type { Fields } from '../../frontmatter/fields';
import type { Frontmatter } from '../../frontmatter/frontmatter';
import type { ListedReference } from '../../frontmatter/includes';
import type { YamlField, YamlMap } from '../../frontmatter/yaml-node';
import type { Span } from '../../text/span';
import type { Entry, FolderEntry } from '../../workspace/entries';
import type { Lookup } from '../../workspace/lookup';
import type { Source } from '../../workspace/source';
import type { FileText, Format, Link, Summary, Variable } from '../format';
import type { Extents } from './extent';

/** Where Skillr and Agent Skills differ. All else about slug includes is written once, in this folder. */
export interface Dialect extends Pick<Format, 'id' | 'title' | 'claims' | 'recognises'> {
  readonly fenceRule: FenceRule;
  readonly fields: Fields;
  /** The field that repeats the slug. */
  readonly slugKey: string;
  readonly keepsCarriageReturns: boolean;
  /** Global, with the name as its first group. Absent where there are no variables. */
  readonly placeholder?: RegExp;
  /** Whether `metadata.includes` stands in for `includes`. */
  readonly readsMetadataIncludes: boolean;
  /** Whether agents load these files as they are. */
  readonly isReadByAgents: boolean;

  /** Whether the skill at a path is a folder, not a lone file. */
  isFolderSkill(path: string): boolean;
  /** What lies at each place that a slug can name, the winning one first. */
  homesOf(lookup: Lookup, project: FolderEntry, slug: string): (Entry | undefined)[];
  /** The slug that a name in a project's folder would have. */
  slugOfName(name: string): string;
  pathIn(project: string, slug: string): string;

  checkHeader(file: FileText, frontmatter: Frontmatter, slug: string, faults: Fault[]): void;
  /** Faults that need other files, beyond those of includes. */
  checkPlace?(source: SlugSource): Fault[];
  /** Whether the skill lies where an agent reads it without its includes. */
  isReadUnbuilt?(source: SlugSource): boolean;
  variablesOf?(fields: YamlMap): Variable[];
  propertiesOf(fields: YamlMap, slug: string): Record<string, unknown>;

  objectTo(slug: string): string | undefined;
  /** The frontmatter lines of a new skill. */
  headerFor(slug: string, body: string): string[];
}

export interface SlugSummary extends Summary {
  readonly references: readonly ListedReference[];
  readonly head: string;
  readonly body: Span;
  /** Whether the frontmatter is there but cannot be read. */
  readonly isBroken: boolean;
}

export type SlugSource = Source<SlugSummary, Extents>;
export type SlugLink = Link<SlugSummary, Extents>;

/** The field that holds the includes. The top-level one wins. */
export function includesField(dialect: Dialect, { fields }: YamlMap): YamlField | undefined {
  const metadata = dialect.readsMetadataIncludes ? fields.get('metadata')?.value : undefined;
  const candidates = [fields.get('includes'), metadata?.kind === 'map' ? metadata.fields.get('includes') : undefined];
  return candidates.find((field) => field && !(field.value.kind === 'scalar' && field.value.value === null));
}
