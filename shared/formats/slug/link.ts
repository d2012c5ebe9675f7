import { folderOf } from '../../text/paths';
import type { Entry, FolderEntry } from '../../workspace/entries';
import type { Lookup } from '../../workspace/lookup';
import type { Dialect, SlugLink, SlugSource, SlugSummary } from './dialect';
import type { Extents } from './extent';

export function projectPath(dialect: Dialect, path: string): string {
  return dialect.isFolderSkill(path) ? folderOf(folderOf(path)) : folderOf(path);
}

/** Nothing where the skill's own folder is the workspace. */
export function projectFolder(dialect: Dialect, { file }: SlugSource): FolderEntry | undefined {
  return dialect.isFolderSkill(file.path) ? file.parent.parent : file.parent;
}

export function findSlug(dialect: Dialect, lookup: Lookup, project: FolderEntry, slug: string): Entry | undefined {
  const homes = dialect.homesOf(lookup, project, slug);
  return homes.find((home) => home?.kind === 'file') ?? homes.find((home) => home?.kind === 'blocked');
}

/** Links each entry. A file that claims the same slug is consulted, which is how the check finds it. */
export function link(dialect: Dialect, source: SlugSource, lookup: Lookup<SlugSummary, Extents>): SlugLink[] {
  const { file, summary } = source;
  const project = projectFolder(dialect, source);
  for (const home of project ? dialect.homesOf(lookup, project, summary.name) : []) {
    if (home?.kind === 'file' && home.realPath !== file.realPath) lookup.consult(home);
  }
  return summary.references.map((reference): SlugLink => {
    if (!reference.isString) return { reference, target: undefined, miss: 'invalid' };
    if (reference.written === summary.name) return { reference, target: source };
    const entry = project && findSlug(dialect, lookup, project, reference.written);
    if (entry?.kind === 'file') return { reference, target: lookup.include(entry) };
    if (entry?.kind === 'blocked' && entry.leadsOutside) return { reference, target: undefined, miss: 'outside' };
    const canBeCreated = project && !entry && dialect.objectTo(reference.written) === undefined;
    const expected = canBeCreated ? dialect.pathIn(project.path, reference.written) : undefined;
    return { reference, target: undefined, miss: 'not-found', expected };
  });
}
