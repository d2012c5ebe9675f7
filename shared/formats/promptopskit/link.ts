import { folderOf, resolvePath } from '../../text/paths';
import type { BlockedLink, FolderEntry } from '../../workspace/entries';
import type { Lookup } from '../../workspace/lookup';
import { libraryOf } from './recognise';
import { DEFAULTS_FILE, type Inclusion, type PromptLink, type PromptSource, type PromptSummary } from './summary';

type PromptLookup = Lookup<PromptSummary, Inclusion>;

/** Inherited entries stay the links of the `defaults.md` that lists them, so they close no cycle. */
export function link(source: PromptSource, lookup: PromptLookup): PromptLink[] {
  consultDefaults(source, lookup);
  return source.summary.references.map((reference): PromptLink => {
    if (!reference.isString) return { reference, target: undefined, miss: 'invalid' };
    const path = pathNamedBy(source, reference.written);
    const entry = lookup.find(path);
    if (entry === 'outside') return { reference, target: undefined, miss: 'outside' };
    if (entry?.kind === 'file') return { reference, target: lookup.include(entry) };
    const expected = !entry && path.endsWith('.md') && !reference.written.includes('\\') ? path : undefined;
    return { reference, target: undefined, miss: 'not-found', expected };
  });
}

export function pathNamedBy({ path }: { readonly path: string }, written: string): string {
  return resolvePath(folderOf(path), written);
}

/** Nearest first: all up to the library's folder, or outside a library, the first unbroken run of them. */
function consultDefaults({ file }: PromptSource, lookup: PromptLookup): void {
  const library = libraryOf(file.path);
  let hasFound = false;
  for (let folder: FolderEntry | undefined = file.parent; folder; folder = folder.parent) {
    const entry = lookup.child(folder, DEFAULTS_FILE);
    if (entry?.kind === 'file') {
      hasFound = true;
      if (entry !== file) lookup.consult(entry);
    } else if (hasFound && library === undefined) return;
    if (folder.path === library) return;
  }
}

/** A `defaults.md` that would apply, but is a link that is not followed. */
export function blockedDefaults(source: PromptSource): BlockedLink | undefined {
  const { index } = source;
  return index
    .linkageOf(source)
    .waits.map(({ folder, name }) => (name === DEFAULTS_FILE ? index.tree.child(folder, name) : undefined))
    .find((entry) => entry?.kind === 'blocked');
}

/** The file whose value counts: this one, or the nearest `defaults.md` that has one. */
export function providerOf(source: PromptSource, has: (summary: PromptSummary) => unknown): PromptSource | undefined {
  return has(source.summary) ? source : source.contexts.find(({ summary }) => has(summary));
}
