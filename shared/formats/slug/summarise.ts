import { quote, type Fault } from '../../diagnostics/fault';
import { rewriteScalar } from '../../frontmatter/edits';
import { spanOf } from '../../frontmatter/fields';
import { readFrontmatter, type Frontmatter } from '../../frontmatter/frontmatter';
import { readIncludes, type ListedReference } from '../../frontmatter/includes';
import { textAt, valueAt, type YamlScalar } from '../../frontmatter/yaml-node';
import { placeholdersIn } from '../../resolve/placeholders';
import { baseName, folderOf, stemOf } from '../../text/paths';
import { trimSpan, type Span } from '../../text/span';
import type { FileText } from '../format';
import { includesField, type Dialect, type SlugSummary } from './dialect';

export function slugOf(dialect: Dialect, path: string): string {
  return dialect.isFolderSkill(path) ? baseName(folderOf(path)) : stemOf(path);
}

export function bodyText(dialect: Dialect, text: string, body: Span): string {
  const written = text.slice(body.start, body.end);
  return dialect.keepsCarriageReturns || !written.includes('\r') ? written : written.replaceAll('\r\n', '\n');
}

export function summarise(dialect: Dialect, file: FileText): SlugSummary {
  const { text } = file;
  const slug = slugOf(dialect, file.path);
  const frontmatter = readFrontmatter(text, dialect.fenceRule);
  const { fields, head, fault } = frontmatter;
  const body = trimSpan(text, head.length, text.length);
  const faults = fault ? [fault] : [];
  if (!fault) {
    dialect.checkHeader(file, frontmatter, slug, faults);
    checkPlaceholders(dialect, text, body, frontmatter, faults);
  }
  const stated = valueAt(fields, dialect.slugKey);
  const named = stated?.kind === 'scalar' && stated.text.trim() !== '' ? stated : undefined;
  // A skill at the root lies in a folder that is named after the clone.
  if (named && !(file.isAtRoot && dialect.isFolderSkill(file.path))) checkSlug(dialect, head, named, slug, faults);
  return {
    role: 'skill',
    name: slug,
    nameSpan: named && spanOf(named),
    description: textAt(fields, 'description'),
    references: referencesIn(dialect, frontmatter, faults),
    faults,
    size: bodyText(dialect, text, body).length,
    head,
    body,
    isBroken: frontmatter.state === 'broken',
  };
}

function referencesIn(dialect: Dialect, { fields, head }: Frontmatter, faults: Fault[]): ListedReference[] {
  const field = includesField(dialect, fields);
  if (!field) return [];
  const isTopLevel = field === fields.fields.get('includes');
  return !isTopLevel && field.value.kind === 'scalar'
    ? slugsInString(head, field.value)
    : readIncludes(head, field, 'slug', faults);
}

function slugsInString(head: string, node: YamlScalar): ListedReference[] {
  let searched = node.start;
  return (node.text.match(/[^\s,]+/g) ?? []).map((written) => {
    const start = head.indexOf(written, searched);
    const end = start + written.length;
    // A slug that is spelled with escapes has no place of its own.
    if (start < 0 || end > node.end) return { ...spanOf(node), written, isString: true };
    searched = end;
    return { start, end, written, isString: true };
  });
}

function checkSlug(dialect: Dialect, head: string, stated: YamlScalar, slug: string, faults: Fault[]): void {
  if (stated.text === slug || stated.text.normalize('NFKC') === slug.normalize('NFKC')) return;
  faults.push({
    code: 'slug-mismatch',
    severity: 'warning',
    message: `The ${dialect.slugKey} is ${quote(stated.text)}, but includes find this skill as ${quote(slug)}. Make the two agree.`,
    span: spanOf(stated),
    // Where the file's or folder's name is at fault, a rename is the cure.
    fixes:
      dialect.objectTo(slug) === undefined
        ? [{ title: `Change the ${dialect.slugKey} to ${quote(slug)}`, edits: [rewriteScalar(head, stated, slug)] }]
        : undefined,
  });
}

function checkPlaceholders(dialect: Dialect, text: string, body: Span, { fields }: Frontmatter, faults: Fault[]): void {
  const placeholders = dialect.placeholder ? placeholdersIn(text, body, dialect.placeholder) : [];
  if (placeholders.length === 0) return;
  const declared = new Set(dialect.variablesOf?.(fields).map(({ name }) => name));
  for (const span of placeholders) {
    if (declared.has(span.name)) continue;
    const message = `This file does not declare ${quote(span.name)}. Add it to template_variables, or correct the name.`;
    faults.push({ code: 'variable-undefined', severity: 'warning', message, span });
  }
}
