import { completeField, explainField } from '../../frontmatter/assist';
import { headerCursorAt, type HeaderCursor } from '../../frontmatter/cursor';
import { rewriteScalar } from '../../frontmatter/edits';
import { listCursorAt, stringCursorAt, type EntryCursor } from '../../frontmatter/entry-cursor';
import { appendEntries, isWord, replaceEntry } from '../../frontmatter/entry-edits';
import { readFrontmatter } from '../../frontmatter/frontmatter';
import { valueAt } from '../../frontmatter/yaml-node';
import { replace } from '../../text/change';
import { bestMatches } from '../../text/matching';
import { childPath, folderOf } from '../../text/paths';
import type { FolderEntry } from '../../workspace/entries';
import { Lookup } from '../../workspace/lookup';
import type { Authoring, Suggestions } from '../authoring';
import { caveats, cutSelection, INLINE_CAVEAT, markdownFile, prependToBody } from '../restructure';
import { suggestTargets } from '../targets';
import { completeVariable, explainVariable } from '../variables';
import { includesField, type Dialect, type SlugLink, type SlugSource, type SlugSummary } from './dialect';
import type { Extents } from './extent';
import { findSlug, projectFolder, projectPath } from './link';
import { bodyText, slugOf } from './summarise';

export function slugAuthoring(dialect: Dialect): Authoring<SlugSummary, Extents> {
  const headerOf = (source: SlugSource) => readFrontmatter(source.summary.head, dialect.fenceRule);
  const variablesOf = (source: SlugSource) => () => dialect.variablesOf?.(headerOf(source).fields) ?? [];
  const includesOf = (source: SlugSource) => includesField(dialect, headerOf(source).fields);
  // Only a list can hold an odd name. The header is read for that alone, since a hub's rename asks of thousands.
  const canList = (source: SlugSource, slug: string) => isWord(slug) || includesOf(source)?.value.kind !== 'scalar';
  const replaceLink = (source: SlugSource, { reference }: SlugLink, entries: readonly string[]) => {
    const field = includesOf(source);
    return field ? replaceEntry(source.summary.head, field, reference, entries) : replace(reference, entries.join(' '));
  };

  return {
    complete(source, offset) {
      const text = source.text();
      const cursor = headerCursorAt(text, offset, dialect.fenceRule);
      if (!cursor) return dialect.placeholder && completeVariable(text, offset, false, variablesOf(source));
      const entry = entryCursorAt(dialect, text, cursor, offset);
      return entry ? completeSlug(dialect, source, entry) : completeField(text, offset, cursor, dialect.fields);
    },

    explain(source, offset) {
      const text = source.text();
      const cursor = headerCursorAt(text, offset, dialect.fenceRule);
      if (cursor) return explainField(text, cursor, dialect.fields);
      return dialect.placeholder && explainVariable(text, offset, dialect.placeholder, variablesOf(source));
    },

    spell(source, _link, from, to) {
      const isKin =
        dialect.claims(from) && dialect.claims(to) && projectPath(dialect, from) === projectPath(dialect, to);
      const slug = slugOf(dialect, to);
      return isKin && canList(source, slug) ? slug : undefined;
    },
    rewrite: (source, link, written) => replaceLink(source, link, [written]),
    remove: (source, link) => [replaceLink(source, link, [])],

    *alternatives(source) {
      const project = projectFolder(dialect, source);
      if (!project) return;
      for (const slug of slugsIn(dialect, source, project))
        if (slug !== source.summary.name && fileOf(dialect, source, project, slug)) yield slug;
    },

    objectTo: (name) => dialect.objectTo(name),
    moveToName({ path }, name) {
      const project = projectPath(dialect, path);
      if (!dialect.isFolderSkill(path)) return { from: path, to: dialect.pathIn(project, name) };
      return { from: folderOf(path), to: childPath(project, name) };
    },
    restate(source, path) {
      const stated = valueAt(headerOf(source).fields, dialect.slugKey);
      const slug = slugOf(dialect, path);
      const isRenamed = dialect.claims(path) && slug !== source.summary.name;
      return isRenamed && stated?.kind === 'scalar' && stated.text !== slug
        ? [rewriteScalar(source.summary.head, stated, slug)]
        : [];
    },

    pathIn: (project, name) => dialect.pathIn(project, name),
    scaffold: (path, body) => markdownFile(dialect.headerFor(slugOf(dialect, path), body), body),

    extract(source, selection, path) {
      const text = source.text();
      const header = headerOf(source);
      const field = includesField(dialect, header.fields);
      const cut = cutSelection(text, source.summary.body, selection);
      const hasInvalidList = source.summary.faults.some(({ code }) => code === 'include-invalid');
      if (!cut || header.state !== 'read' || hasInvalidList || !projectFolder(dialect, source)) return undefined;
      return {
        edits: [appendEntries(text, header, field, [slugOf(dialect, path)]), cut.edit],
        body: cut.body,
        caveat: caveats(cut.caveat, dialect.isReadUnbuilt?.(source) && 'hides it from agents that read this folder'),
      };
    },

    inline(source, link) {
      const { target } = link;
      if (!target?.isReadable || target.summary.isBroken) return undefined;
      // An entry that leads back to the target would bring its text a second time.
      if (target.cycle || target.links.some((inner) => inner.target === target)) return undefined;
      const entries = target.summary.references.map(({ written }) => written);
      if (!entries.every((entry) => canList(source, entry))) return undefined;
      const body = bodyText(dialect, target.text(), target.summary.body);
      return {
        edits: [replaceLink(source, link, entries), ...prependToBody(source.text(), source.summary.body, body)],
        caveat: link === source.links.at(-1) || body === '' ? undefined : INLINE_CAVEAT,
      };
    },
  };
}

function entryCursorAt(
  dialect: Dialect,
  text: string,
  { keys, value }: HeaderCursor,
  offset: number,
): EntryCursor | undefined {
  const place = keys.join('.');
  if (place === 'includes') return listCursorAt(text, value, offset);
  if (!dialect.readsMetadataIncludes) return undefined;
  const before = text.slice(value.start, offset);
  if (place === 'metadata.includes')
    return (/^\s*[[-]/.test(before) ? listCursorAt : stringCursorAt)(text, value, offset);
  const inFlowMapping = place === 'metadata' ? /^\s*\{[^}]*\bincludes:/.exec(before) : null;
  return inFlowMapping
    ? stringCursorAt(text, { start: value.start + inFlowMapping[0].length, end: value.end }, offset)
    : undefined;
}

function completeSlug(dialect: Dialect, source: SlugSource, cursor: EntryCursor): Suggestions | undefined {
  const project = projectFolder(dialect, source);
  if (!project) return undefined;
  const isWanted = (slug: string) =>
    slug !== source.summary.name && !cursor.others.has(slug) && fileOf(dialect, source, project, slug) !== undefined;
  const { matches, isIncomplete } = bestMatches(cursor.typed, () => slugsIn(dialect, source, project), isWanted);
  const targets = matches
    .flatMap((slug) => fileOf(dialect, source, project, slug) ?? [])
    .map((file) => source.index.sourceOf(file, source.format));
  const items = suggestTargets(source, targets, ({ summary }) => ({
    label: summary.name,
    insert: cursor.dress(summary.name),
  }));
  return { span: cursor.span, items, isIncomplete };
}

/** The slugs that a project may have, going by names alone. */
function* slugsIn(dialect: Dialect, { index }: SlugSource, project: FolderEntry): Iterable<string> {
  for (const name of index.tree.slotsOf(project).keys()) yield dialect.slugOfName(name);
}

function fileOf(dialect: Dialect, { index, format }: SlugSource, project: FolderEntry, slug: string) {
  const entry = findSlug(dialect, new Lookup(index, format), project, slug);
  return entry?.kind === 'file' ? entry : undefined;
}
