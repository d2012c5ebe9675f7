import type { Fault } from '../../diagnostics/fault';
import { findFences } from '../../frontmatter/fences';
import { checkFields, spanOf } from '../../frontmatter/fields';
import { readFrontmatter, type Frontmatter } from '../../frontmatter/frontmatter';
import { readIncludes } from '../../frontmatter/includes';
import { missingField } from '../../frontmatter/missing-field';
import { textAt, valueAt } from '../../frontmatter/yaml-node';
import { placeholdersIn } from '../../resolve/placeholders';
import { insert } from '../../text/change';
import { baseName, relativePath, stemOf } from '../../text/paths';
import { touches, type Span } from '../../text/span';
import type { FileText } from '../format';
import { INHERITED_FIELDS, inputsOf, PROMPT_FIELDS } from './fields';
import { libraryOf } from './recognise';
import { findSections, sectionText } from './sections';
import { DEFAULTS_FILE, PLACEHOLDER, type PromptSummary } from './summary';

const FIELD_RULES = { severity: 'error', nullIsAbsent: false } as const;

export function summarise({ path, text }: FileText): PromptSummary {
  const isDefaults = baseName(path) === DEFAULTS_FILE;
  const frontmatter = readFrontmatter(text, 'strict');
  const { fields, head, fault } = frontmatter;
  const faults = fault ? [fault] : [];
  const id = valueAt(fields, 'id');
  const hasId = id !== undefined && (id.kind !== 'scalar' || id.text !== '');
  if (!isDefaults && !fault && !hasId) faults.push(missingId(path, text, frontmatter));
  checkFields(fields, isDefaults ? INHERITED_FIELDS : PROMPT_FIELDS, FIELD_RULES, faults);
  const includes = fields.fields.get('includes');
  const references = includes ? readIncludes(head, includes, 'path', faults) : [];
  const isBroken = faults.length > 0;

  const sections = findSections(text, head.length);
  const { instructions, hasHeadings } = sections;
  const template = isDefaults ? undefined : sections.template;
  const rendered = [instructions, template].filter((section) => section !== undefined);
  for (const line of sections.falseHeadings)
    if (rendered.some((section) => touches(section, line.start))) faults.push(falseHeading(line));

  return {
    role: isDefaults ? 'defaults' : 'skill',
    name: stemOf(path),
    nameSpan: hasId ? spanOf(id) : undefined,
    description: textAt(fields, 'description'),
    references,
    faults,
    size: instructions ? sectionText(text, instructions).length : 0,
    head,
    listsIncludes: includes !== undefined,
    isBroken,
    instructions,
    template,
    hasHeadings,
    inputs: inputsOf(fields)?.map(({ name }) => name),
    placeholders: rendered.flatMap((section) => placeholdersIn(text, section, PLACEHOLDER)),
  };
}

/** By custom, an id is the file's path in its library. */
export function customaryId(path: string): string {
  const library = libraryOf(path);
  return library === undefined ? stemOf(path) : relativePath(library, path).replace(/\.md$/, '');
}

function missingId(path: string, text: string, frontmatter: Frontmatter): Fault {
  const fault = missingField(text, frontmatter, 'id', customaryId(path));
  if (frontmatter.state !== 'absent' || !findFences(text, 'loose')) return fault;
  const message = 'No "id" is found, because frontmatter counts only if line 1 is exactly three dashes. Correct that.';
  return { ...fault, message, fixes: undefined };
}

function falseHeading(line: Span): Fault {
  return {
    code: 'runtime-differs',
    severity: 'warning',
    message:
      'PromptOpsKit takes this line of a code block for a heading, and drops the rest of the section. Indent it.',
    span: line,
    fixes: [{ title: 'Indent the line', edits: [insert(line.start, ' ')] }],
  };
}
