import { readFrontmatter } from '../../frontmatter/frontmatter';
import type { YamlMap } from '../../frontmatter/yaml-node';
import type { Dialect, SlugSource, SlugSummary } from './dialect';

let latest: { summary: SlugSummary; fields: YamlMap } | undefined;

/** The index keeps no fields. A build asks for them twice running: to resolve a skill, and to write it. */
export function fieldsOf(dialect: Dialect, { summary }: SlugSource): YamlMap {
  if (latest?.summary !== summary)
    latest = { summary, fields: readFrontmatter(summary.head, dialect.fenceRule).fields };
  return latest.fields;
}
