import { childPath } from '../../text/paths';
import { FILE_START } from '../../text/span';
import type { Composition } from '../format';
import { AGENT_FIELDS, type Attachment, type Shipping, SKILL_FILE } from '../shipping';
import { projectOf } from './link';
import type { Facts } from './model/evaluate';
import { isText, listOf, skillNames } from './model/value';
import { Work } from './model/work';
import { SETTINGS_FILE } from './settings';
import type { Script, ScriptSummary } from './summary';

const ATTACHED = ['references', 'scripts'];

export const shipping: Shipping<ScriptSummary, Facts> = {
  isReadByAgents: false,
  skipsIncludes: false,
  skillsIn(source) {
    // Files on a cycle import each other, and must not all pass for parts of something that is built.
    const isImported = [...source.includers].some((user) => user.usage !== 'unused' && !source.sharesCycleWith(user));
    return isImported ? undefined : skillNames(source.facts.program.table('skills'));
  },
  baseOf(source) {
    const { root } = projectOf(source);
    return source.index.tree.find(childPath(root, SETTINGS_FILE)) && root;
  },
  companionsOf: ({ file }) => (file.name === SKILL_FILE ? file.parent : undefined),
  cargoOf(source, composition) {
    const { properties } = composition;
    const fields = Object.fromEntries(AGENT_FIELDS.map((key) => [key, properties[camelCase(key)] ?? properties[key]]));
    // The file's `@context` is no field of the skill's.
    fields.context = [properties.skillContext, properties.context].find((value) => typeof value === 'string');
    const tools = textsOf(fields['allowed-tools']);
    const areSeparable = tools.length === 1 || !tools.some((tool) => /\s/.test(tool));
    fields['allowed-tools'] = areSeparable ? tools.join(' ') || undefined : tools;
    const requires = textsOf(properties.requires).join(' ');
    if (requires) fields.metadata = { ...(typeof fields.metadata === 'object' && fields.metadata), requires };
    return { fields, attachments: ATTACHED.flatMap((group) => attachmentsOf(source, composition, group)) };
  },
};

const camelCase = (key: string) => key.replace(/[-_](.)/g, (_, letter: string) => letter.toUpperCase());
const textsOf = (value: unknown) => [value].flat().filter((item) => typeof item === 'string');

/** The properties have each path with its placeholders filled; only the unfilled value knows the file that wrote it. */
function attachmentsOf(source: Script, { skill = '', properties }: Composition, group: string): Attachment[] {
  const values = listOf(source.facts.program.table('skills')?.table(skill)?.fields.get(group));
  const work = new Work();
  return [properties[group]].flat().flatMap((written, index) => {
    if (typeof written !== 'string') return [];
    const value = values[index];
    const origin = isText(value) ? work.render(value)[0]?.origin : undefined;
    return { group, written, origin: origin ?? { source, ...FILE_START } };
  });
}
