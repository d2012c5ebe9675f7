// Offering and spelling the files that an include can name.
import { leadingTo } from '../graph/reach';
import { bestMatches } from '../text/matching';
import { folderOf, relativePath, resolvePath } from '../text/paths';
import type { Span } from '../text/span';
import type { Source } from '../workspace/source';
import type { Suggestion, Suggestions } from './authoring';

export interface PathRules {
  /** The folder that the typed path starts from. */
  readonly base: string;
  /** How a file's name is written in a path; nothing if such a file cannot be included. */
  spellName(name: string): string | undefined;
  /** The files that are included already. */
  readonly listed: ReadonlySet<string>;
  /** What to put in the span for a path. */
  dress(path: string, isFolder: boolean): string;
}

/** Completes the last name of a path. `typed` is the part of `span` before the cursor. */
export function completePath(source: Source, span: Span, typed: string, rules: PathRules): Suggestions {
  const { tree, scopes } = source.index;
  const typedFolder = /^\.\.?$/.test(typed) ? `${typed}/` : typed.slice(0, typed.lastIndexOf('/') + 1);
  const prefix = typed === '' ? './' : typedFolder;
  const folder = tree.find(resolvePath(rules.base, typedFolder));
  if (folder?.kind !== 'folder') return { span, items: [] };

  const isWanted = (name: string) => {
    const entry = tree.child(folder, name);
    if (entry?.kind !== 'file') return entry?.kind === 'folder' && !scopes.passesBy(entry);
    return (
      rules.spellName(name) !== undefined && entry.realPath !== source.file.realPath && !rules.listed.has(entry.path)
    );
  };
  const { matches } = bestMatches(typed.slice(typedFolder.length), () => tree.slotsOf(folder).keys(), isWanted);
  const entries = matches.flatMap((name) => tree.child(folder, name) ?? []);
  const targets = entries
    .filter((entry) => entry.kind === 'file')
    .map((file) => source.index.sourceOf(file, source.format));
  const folders = entries.filter((entry) => entry.kind === 'folder').map(({ name }) => `${prefix}${name}/`);
  if (folder.parent && /^(\.\.\/)*$/.test(typedFolder)) folders.push(`${typedFolder}../`);

  const items = suggestTargets(source, targets, (target) => {
    const label = prefix + (rules.spellName(target.file.name) ?? '');
    return { label, insert: rules.dress(label, false) };
  });
  const firstClosing = items.findIndex((item) => item.closesCycle);
  const folderItems = folders.map((label): Suggestion => ({ label, kind: 'folder', insert: rules.dress(label, true) }));
  items.splice(firstClosing < 0 ? items.length : firstClosing, 0, ...folderItems);
  return { span, items, isIncomplete: true };
}

/** One suggestion for each target, in order, except that those which would close a cycle come last. */
export function suggestTargets(
  source: Source,
  targets: readonly Source[],
  wordingOf: (target: Source) => Pick<Suggestion, 'label' | 'insert'>,
): Suggestion[] {
  const closing = leadingTo(source, targets);
  return targets
    .map((target): Suggestion => {
      const { description } = target.summary;
      return { ...wordingOf(target), kind: 'skill', description, closesCycle: closing.has(target) };
    })
    .sort((a, b) => Number(a.closesCycle) - Number(b.closesCycle));
}

/** The path from one file to another, starting with `./` or `../`. */
export function spellRelative(from: string, to: string): string {
  const path = relativePath(folderOf(from), to);
  return path.startsWith('../') ? path : `./${path}`;
}

/** What a path that names nothing could have meant: its neighbours, and files of its name in other folders. */
export function* pathAlternatives(source: Source, expected: string, stem: string): Iterable<string> {
  const { tree, catalog } = source.index;
  for (const other of catalog.named(stem)) if (other.format === source.format && other !== source) yield other.path;
  const folder = tree.find(folderOf(expected));
  if (folder?.kind !== 'folder') return;
  for (const name of tree.slotsOf(folder).keys()) {
    const entry = tree.child(folder, name);
    if (entry?.kind === 'file' && entry !== source.file && source.format.claims(entry.path)) yield entry.path;
  }
}
