import { spellScalar } from '../frontmatter/edits';
import {
  checkFields,
  fields,
  INTEGER,
  listOf,
  mapping,
  MAPPING,
  oneOf,
  scalar,
  STRING,
  type Shape,
} from '../frontmatter/fields';
import { missingField } from '../frontmatter/missing-field';
import { itemsAt, textAt, toJson, valueAt, type YamlMap } from '../frontmatter/yaml-node';
import { childPath } from '../text/paths';
import type { Variable } from './format';
import { objectToFileName } from './restructure';
import { slugFormat } from './slug/format';

/** Everything inside a project's folder is Skillr's business, skill or not. */
export const IN_SKILLR_PROJECT = /\/\.(?:skillr|orkestr|agentis)\//;
const SKILL = /\/\.(?:skillr|orkestr|agentis)\/skills\/[^./][^/]*(?:\.md|\/skill\.md)$/;
const LONE_SKILL_FILE = /\/\.(?:skillr|orkestr|agentis)\/skills\/skill\.md$/;
const PLACEHOLDER = /\{\{(\w+)\}\}/g;

const VARIABLE_FIELDS = fields({
  name: [
    'The name that placeholders use.',
    scalar(
      'made of letters, digits and underscores, not starting with a digit',
      (name) => typeof name === 'string' && /^[A-Za-z_]\w*$/.test(name),
    ),
  ],
  description: ['What the variable is for.', STRING],
  default: [
    'The value when none is given. Only the defaults of the top skill apply.',
    scalar('a single value', () => true),
  ],
});
const VARIABLE: Shape = {
  ...mapping(VARIABLE_FIELDS),
  expected: 'a mapping with a name',
  accepts: (node) => valueAt(node, 'name') !== undefined,
};
const TIMESTAMP = scalar('a timestamp such as 2026-02-11T08:30:00Z', (value) =>
  typeof value === 'string' ? /^\d{4}-\d/.test(value) && !Number.isNaN(Date.parse(value)) : value instanceof Date,
);

const FIELDS = fields({
  id: ['The slug: the name of this file or its folder. Required.', STRING],
  name: ['The name that people see. Required.', STRING],
  description: ['What the skill does, and when to use it.', STRING],
  includes: ["Slugs of skills in this project. Their text comes before this skill's, in this order."],
  template_variables: ['The variables that {{placeholders}} in this file may name.', listOf(VARIABLE)],
  model: ['The model that the skill is meant for.', STRING],
  max_tokens: ['The most tokens that a reply may take.', INTEGER],
  category: ['A group to file the skill under.', STRING],
  skill_type: [
    'Whether the skill adds an ability or records a preference.',
    oneOf('capability-uplift', 'encoded-preference'),
  ],
  tags: ['Labels to find the skill by.', listOf(STRING)],
  gotchas: ['Known ways in which the task goes wrong.', STRING],
  tools: ['The tools that the skill may call.', listOf(MAPPING)],
  supplementary_files: ['Files that go with the skill.', listOf(MAPPING)],
  conditions: [
    'Limits where the skill is synced. It has no effect on includes.',
    mapping(
      fields({
        file_patterns: ['Globs of the files that the skill applies to.', listOf(STRING)],
        path_prefixes: ['Folders that the skill applies to.', listOf(STRING)],
      }),
    ),
  ],
  created_at: ['When the skill was created.', TIMESTAMP],
  updated_at: ['When the skill last changed.', TIMESTAMP],
});
const FIELD_RULES = { severity: 'warning', nullIsAbsent: true } as const;

export const skillr = slugFormat({
  id: 'skillr',
  title: 'Skillr',
  fenceRule: 'loose',
  fields: FIELDS,
  slugKey: 'id',
  keepsCarriageReturns: true,
  placeholder: PLACEHOLDER,
  readsMetadataIncludes: false,
  isReadByAgents: false,

  claims: (path) => path.endsWith('.md') && SKILL.test(path),
  isFolderSkill: (path) => path.endsWith('/skill.md') && !LONE_SKILL_FILE.test(path),
  homesOf: (lookup, project, slug) =>
    slug === '' || slug.startsWith('.')
      ? []
      : [lookup.grandchild(project, slug, 'skill.md'), lookup.child(project, `${slug}.md`)],
  slugOfName: (name) => (name.endsWith('.md') ? name.slice(0, -3) : name),
  pathIn: (project, slug) => childPath(project, `${slug}.md`),

  checkHeader({ text }, frontmatter, slug, faults) {
    for (const key of ['id', 'name']) {
      const value = valueAt(frontmatter.fields, key);
      if (!value || (value.kind === 'scalar' && value.text.trim() === ''))
        faults.push(missingField(text, frontmatter, key, slug));
    }
    checkFields(frontmatter.fields, FIELDS, FIELD_RULES, faults);
  },
  variablesOf,
  propertiesOf(header, slug) {
    const stated = [...header.fields].filter(([key]) => key !== 'includes' && valueAt(header, key));
    return { id: slug, name: slug, ...Object.fromEntries(stated.map(([key, { value }]) => [key, toJson(value)])) };
  },

  objectTo: objectToFileName,
  headerFor(slug, body) {
    const names = new Set([...body.matchAll(PLACEHOLDER)].map(([, name = '']) => `  - name: ${spellScalar(name)}`));
    return [
      `id: ${spellScalar(slug)}`,
      `name: ${spellScalar(slug)}`,
      ...(names.size > 0 ? ['template_variables:', ...names] : []),
    ];
  },
});

function variablesOf(header: YamlMap): Variable[] {
  return itemsAt(header, 'template_variables').flatMap((item) => {
    const name = textAt(item, 'name');
    const value = valueAt(item, 'default');
    const fallback = value?.kind === 'scalar' ? String(toJson(value)) : undefined;
    return name === undefined ? [] : { name, description: textAt(item, 'description'), default: fallback };
  });
}
