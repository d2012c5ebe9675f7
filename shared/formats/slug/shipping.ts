import { valueOfPlain } from '../../frontmatter/yaml';
import { textAt, type YamlMap, type YamlNode } from '../../frontmatter/yaml-node';
import { folderOf } from '../../text/paths';
import { AGENT_FIELDS, Unquoted, type Shipping } from '../shipping';
import type { Dialect, SlugSummary } from './dialect';
import { extentOf, type Extents } from './extent';
import { fieldsOf } from './header';
import { projectFolder, projectPath } from './link';

export function slugShipping(dialect: Dialect): Shipping<SlugSummary, Extents> {
  const { isReadByAgents } = dialect;
  // A key that the dialect defines has the dialect's meaning, whatever an agent would make of it.
  const isKept = (key: string) =>
    isReadByAgents || key === 'description' || (AGENT_FIELDS.includes(key) && !dialect.fields.has(key));
  return {
    isReadByAgents,
    skipsIncludes: true,
    skillsIn(source) {
      // A skill at the root lies in a folder that is named after the clone.
      const stated = projectFolder(dialect, source) ? undefined : textAt(fieldsOf(dialect, source), dialect.slugKey);
      return [stated ?? source.summary.name];
    },
    baseOf: ({ path }) => (isReadByAgents ? undefined : folderOf(folderOf(projectPath(dialect, path)))),
    companionsOf: ({ file }) => (dialect.isFolderSkill(file.path) ? file.parent : undefined),
    extentOf: (source) => extentOf(source, 0),
    cargoOf(source) {
      const header = fieldsOf(dialect, source);
      const fields = entriesOf(header, (key) => key !== 'includes' && isKept(key));
      const metadata = header.fields.get('metadata')?.value;
      if (metadata?.kind === 'map' && dialect.readsMetadataIncludes)
        fields.metadata = entriesOf(metadata, (key) => key !== 'includes');
      return { fields };
    },
  };
}

function entriesOf(map: YamlMap, isKept: (key: string) => boolean = () => true): Record<string, unknown> {
  const kept = [...map.fields].filter(([key]) => isKept(key));
  return Object.fromEntries(kept.map(([key, { value }]) => [key, asWritten(value)]));
}

function asWritten(node: YamlNode): unknown {
  if (node.kind === 'list') return node.items.map(asWritten);
  if (node.kind === 'map') return entriesOf(node);
  const { text, value, quote } = node;
  if (value === null) return null;
  const isWord = !quote && /^[a-z]+$/i.test(text) && valueOfPlain(text) === text;
  return typeof value !== 'string' || isWord ? new Unquoted(text.trim()) : text;
}
