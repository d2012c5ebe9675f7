import { completeField, explainField } from '../../frontmatter/assist';
import { headerCursorAt } from '../../frontmatter/cursor';
import { rewriteScalar, spellScalar } from '../../frontmatter/edits';
import { listCursorAt, type EntryCursor } from '../../frontmatter/entry-cursor';
import { appendEntries, replaceEntry } from '../../frontmatter/entry-edits';
import { readFrontmatter } from '../../frontmatter/frontmatter';
import { isString, valueAt } from '../../frontmatter/yaml-node';
import { applyEdits, replace, type Edit } from '../../text/change';
import { childPath, folderOf, stemOf } from '../../text/paths';
import { lineEndOf } from '../../text/span';
import type { Authoring, Suggestions } from '../authoring';
import { caveats, cutSelection, INLINE_CAVEAT, markdownFile, objectToFileName, prependToBody } from '../restructure';
import { completePath, pathAlternatives, spellRelative } from '../targets';
import { completeVariable, explainVariable } from '../variables';
import { INHERITED_FIELDS, PROMPT_FIELDS } from './fields';
import { pathNamedBy } from './link';
import { libraryOf, mayBePrompt } from './recognise';
import { declaredInputs, effectiveLinks, headerOf } from './resolve';
import { findSections, hasText, INSTRUCTIONS_HEADING, sectionText } from './sections';
import { customaryId } from './summarise';
import { PLACEHOLDER, type Inclusion, type PromptLink, type PromptSource, type PromptSummary } from './summary';

const SPREAD_CAVEAT = 'passes the inherited includes on to its includers';

const fieldsFor = ({ summary }: PromptSource) => (summary.role === 'defaults' ? INHERITED_FIELDS : PROMPT_FIELDS);

export const authoring: Authoring<PromptSummary, Inclusion> = {
  complete(source, offset) {
    const text = source.text();
    const cursor = headerCursorAt(text, offset, 'strict');
    if (!cursor) return completeVariable(text, offset, true, () => declaredInputs(source));
    const entry = cursor.keys.join('.') === 'includes' ? listCursorAt(text, cursor.value, offset) : undefined;
    return entry ? completeEntry(source, entry) : completeField(text, offset, cursor, fieldsFor(source));
  },

  explain(source, offset) {
    const text = source.text();
    const cursor = headerCursorAt(text, offset, 'strict');
    if (cursor) return explainField(text, cursor, fieldsFor(source));
    return explainVariable(text, offset, PLACEHOLDER, () => declaredInputs(source));
  },

  spell(_source, { reference: { written } }, from, to) {
    const path = spellRelative(from, to);
    if (pathNamedBy({ path: from }, written) === to) return written;
    return written.startsWith('.') ? path : path.replace(/^\.\//, '');
  },
  rewrite: (source, link, written) => replaceLink(source, link, [written]),
  remove: (source, link) => [replaceLink(source, link, [])],

  *alternatives(source, { reference }) {
    const path = pathNamedBy(source, reference.written.replaceAll('\\', '/'));
    for (const other of pathAlternatives(source, path, stemOf(path))) yield spellRelative(source.path, other);
  },

  objectTo(name) {
    if (name.endsWith('.md')) return 'Leave out ".md".';
    const isReserved = !mayBePrompt(`/${name}.md`) || name === 'skill';
    return objectToFileName(name) ?? (isReserved ? 'A file of this name is not read as a prompt.' : undefined);
  },
  moveToName: ({ path }, name) => ({ from: path, to: childPath(folderOf(path), `${name}.md`) }),
  restate(source, path) {
    const id = valueAt(headerOf(source), 'id');
    // An id that never followed the path was chosen on purpose. Entering or leaving a library gives it no new path.
    const followsLibrary = libraryOf(source.path) !== undefined && libraryOf(path) !== undefined;
    const customs = followsLibrary ? [customaryId, stemOf] : [stemOf];
    const idOf = customs.find((idOf) => isString(id) && id.text === idOf(source.path));
    return isString(id) && idOf && idOf(path) !== id.text ? [rewriteScalar(source.summary.head, id, idOf(path))] : [];
  },

  pathIn: (project, name) => childPath(project, `${name}.md`),
  scaffold: (path, body) =>
    markdownFile(
      [`id: ${spellScalar(customaryId(path))}`, 'schema_version: 1'],
      [INSTRUCTIONS_HEADING, '', body].join(lineEndOf(body)),
    ),

  extract(source, selection, path) {
    const { instructions, isBroken, listsIncludes, role, head } = source.summary;
    const text = source.text();
    const cut = instructions && cutSelection(text, instructions, selection);
    if (!cut || isBroken || role === 'defaults') return undefined;
    if (findSections(cut.body, 0).hasHeadings || !keepsSections(source, [cut.edit])) return undefined;
    // A list of its own replaces the inherited one, so it has to start with those entries.
    const inherited = listsIncludes ? [] : respelled(source, effectiveLinks(source));
    if (!inherited) return undefined;
    const header = readFrontmatter(head, 'strict');
    const entries = [...inherited, spellRelative(source.path, path)];
    const edits = [appendEntries(text, header, header.fields.fields.get('includes'), entries), cut.edit];
    const spreads = inherited.length > 0 && source.includers.size > 0;
    return { edits, body: cut.body, caveat: caveats(cut.caveat, spreads && SPREAD_CAVEAT) };
  },

  inline(source, link) {
    const { target } = link;
    const { instructions, role } = source.summary;
    if (!target || target.facts.fails || !instructions || role === 'defaults') return undefined;
    const added = target.summary.instructions;
    const body = hasText(added) ? sectionText(target.text(), added) : '';
    const entries = respelled(source, target.links) ?? [];
    const prepended = prependToBody(source.text(), instructions, body);
    if (!keepsSections(source, prepended)) return undefined;
    return {
      edits: [replaceLink(source, link, entries), ...prepended],
      caveat: link === source.links.at(-1) || body === '' ? undefined : INLINE_CAVEAT,
    };
  },
};

function replaceLink(source: PromptSource, { reference }: PromptLink, entries: readonly string[]): Edit {
  const field = headerOf(source).fields.get('includes');
  return field ? replaceEntry(source.summary.head, field, reference, entries) : replace(reference, entries.join(', '));
}

/** Whether the instructions end where they did. Half a code block turns its comments into headings, or hides real ones. */
function keepsSections(source: PromptSource, edits: readonly Edit[]): boolean {
  const restOf = (text: string) => text.slice(findSections(text, source.summary.head.length).instructions?.end).trim();
  return restOf(applyEdits(source.text(), edits)) === restOf(source.text());
}

/** Another file's entries as this one has to write them; nothing if one of them names no file. */
function respelled(source: PromptSource, links: readonly PromptLink[]): string[] | undefined {
  const entries = links.flatMap(({ target }) => (target ? spellRelative(source.path, target.path) : []));
  return entries.length === links.length ? entries : undefined;
}

function completeEntry(source: PromptSource, cursor: EntryCursor): Suggestions {
  return completePath(source, cursor.span, cursor.typed, {
    base: folderOf(source.path),
    spellName: (name) => (mayBePrompt(`/${name}`) ? name : undefined),
    listed: new Set([...cursor.others].map((written) => pathNamedBy(source, written))),
    dress: (path) => cursor.dress(path),
  });
}
