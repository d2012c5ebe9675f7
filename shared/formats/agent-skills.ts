import type { Fault } from '../diagnostics/fault';
import { spellScalar } from '../frontmatter/edits';
import { findFences } from '../frontmatter/fences';
import { BOOLEAN, checkFields, fields, mapping, type Shape } from '../frontmatter/fields';
import { invalidFrontmatter } from '../frontmatter/frontmatter';
import { missingField } from '../frontmatter/missing-field';
import { textAt } from '../frontmatter/yaml-node';
import { insert } from '../text/change';
import { baseName, childPath, folderOf } from '../text/paths';
import { FILE_START, lineEndOf } from '../text/span';
import { checkAgentFolder, isInAgentFolder } from './agent-folders';
import type { FileText } from './format';
import { IN_SKILLR_PROJECT } from './skillr';
import { slugFormat } from './slug/format';

const NAME_RULE = 'at most 64 lower-case letters and digits, with single hyphens between them';
const NEW_DESCRIPTION = 'Say what this skill does and when to use it.';

/** The reference validator reads every scalar as a string, and counts code points. */
function text(expected: string, accepts: (text: string) => boolean): Shape {
  return { expected, accepts: (node) => node.kind === 'scalar' && accepts(node.text) };
}

function textUpTo(limit: number): Shape {
  return text(
    `a text of 1 to ${limit} characters`,
    (text) => text.trim() !== '' && (text.length <= limit || Array.from(text).length <= limit),
  );
}

function isValidName(written: string): boolean {
  if (/^[a-z\d]+(?:-[a-z\d]+)*$/.test(written)) return written.length <= 64;
  const name = written.normalize('NFKC');
  return (
    Array.from(name).length <= 64 && name === name.toLowerCase() && /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u.test(name)
  );
}

/** Offers the choices, but leaves the rules of a vendor's field to the vendor. */
const VENDOR_SWITCH: Shape = { ...BOOLEAN, accepts: () => true };
const METADATA = mapping(
  fields({
    includes: ['Slugs separated by spaces or commas. Validators that refuse a top-level "includes" accept this.'],
  }),
);

const FIELDS = fields({
  name: ["The skill's slug: the name of its folder. Required.", text(NAME_RULE, isValidName)],
  description: ['What the skill does and when to use it; agents choose skills by this. Required.', textUpTo(1024)],
  includes: ["Slugs of skills beside this one. Their text comes before this skill's, in this order."],
  license: ['The name of a licence, or of a file that holds it.', text('a text', () => true)],
  compatibility: ['What the skill needs from its environment.', textUpTo(500)],
  metadata: [
    'Any other values, by name.',
    { ...METADATA, accepts: (node) => node.kind === 'map' || (node.kind === 'scalar' && node.text === '') },
  ],
  'allowed-tools': [
    'Tools that the skill may use without asking. Includes never add to them.',
    { expected: 'a text or a list', accepts: (node) => node.kind !== 'map' },
  ],
  'argument-hint': ['Shown to people who call the skill by name. Read by Claude Code and Copilot.'],
  'user-invocable': ['Whether people can call the skill by name. Read by Claude Code and Copilot.', VENDOR_SWITCH],
  'disable-model-invocation': [
    'Keeps the agent from choosing the skill by itself. Read by Claude Code, Copilot and Cursor.',
    VENDOR_SWITCH,
  ],
});
const FIELD_RULES = { severity: 'warning', nullIsAbsent: false } as const;

export const agentSkills = slugFormat({
  id: 'agent-skills',
  title: 'Agent Skills',
  fenceRule: 'strict',
  fields: FIELDS,
  slugKey: 'name',
  keepsCarriageReturns: false,
  readsMetadataIncludes: true,
  isReadByAgents: true,

  claims(path) {
    const claim = path.endsWith('/SKILL.md') || (path.endsWith('/skill.md') && 'maybe');
    return claim && !IN_SKILLR_PROJECT.test(path) && claim;
  },
  // A page of documentation may well be called skill.md.
  recognises: (path, text = '') =>
    baseName(folderOf(folderOf(path))) === 'skills' ||
    /^(name|description):/m.test(text.slice(0, findFences(text, 'strict')?.yaml.end ?? 0)),
  isFolderSkill: () => true,
  homesOf: (lookup, project, slug) => [
    lookup.grandchild(project, slug, 'SKILL.md'),
    lookup.grandchild(project, slug, 'skill.md'),
  ],
  slugOfName: (name) => name,
  pathIn: (project, slug) => childPath(project, `${slug}/SKILL.md`),

  checkHeader(file, frontmatter, slug, faults) {
    checkRuntime(file, faults);
    if (frontmatter.state === 'absent') {
      faults.push(noFrontmatter(file.text, slug));
      return;
    }
    if (!frontmatter.fields.fields.has('name')) faults.push(missingField(file.text, frontmatter, 'name', slug));
    if (!frontmatter.fields.fields.has('description'))
      faults.push(missingField(file.text, frontmatter, 'description', NEW_DESCRIPTION));
    checkFields(frontmatter.fields, FIELDS, FIELD_RULES, faults);
  },
  checkPlace: checkAgentFolder,
  isReadUnbuilt: isInAgentFolder,
  propertiesOf: (header, slug) => ({
    name: textAt(header, 'name') ?? slug,
    description: textAt(header, 'description'),
  }),

  objectTo: (slug) => (isValidName(slug) ? undefined : `A skill's name is ${NAME_RULE}.`),
  headerFor,
});

function headerFor(slug: string): string[] {
  return [`name: ${spellScalar(slug)}`, `description: ${NEW_DESCRIPTION}`];
}

function noFrontmatter(text: string, slug: string): Fault {
  if (findFences(text, 'loose')) {
    return invalidFrontmatter(
      'Agents find the frontmatter only if line 1 is exactly three dashes. Remove all else before it.',
      FILE_START,
    );
  }
  const header = ['---', ...headerFor(slug), '---', '', ''].join(lineEndOf(text));
  return {
    ...invalidFrontmatter(
      'This skill has no frontmatter. Start it with a name and a description between two lines of three dashes.',
      FILE_START,
    ),
    fixes: [{ title: 'Add frontmatter', edits: [insert(Number(text.startsWith('\uFEFF')), header)] }],
  };
}

function checkRuntime({ path, hasByteOrderMark }: FileText, faults: Fault[]): void {
  const differs = { code: 'runtime-differs', severity: 'info', span: FILE_START } as const;
  if (hasByteOrderMark) {
    const message =
      'This file starts with a byte order mark, behind which some agents find no frontmatter. Save it without one.';
    faults.push({ ...differs, message, fixes: [{ title: 'Remove the byte order mark', removesByteOrderMark: true }] });
  }
  if (path.endsWith('/skill.md')) {
    const moves = [{ from: path, to: childPath(folderOf(path), 'SKILL.md') }];
    const message = 'Where file names are case-sensitive, some agents look only for SKILL.md. Rename this file.';
    faults.push({ ...differs, message, fixes: [{ title: 'Rename to SKILL.md', change: { moves } }] });
  }
}
