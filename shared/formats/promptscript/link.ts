import { childPath, folderOf, isWithin, resolvePath } from '../../text/paths';
import type { FolderEntry } from '../../workspace/entries';
import type { Lookup } from '../../workspace/lookup';
import { SKILL_FILE } from '../shipping';
import type { Facts } from './model/evaluate';
import { DEFAULT_REGISTRY, SETTINGS_FILE } from './settings';
import type { Directive, Registry, Script, ScriptLink, ScriptSummary } from './summary';

type ScriptLookup = Lookup<ScriptSummary, Facts>;

/** Without `promptscript.yaml`, the workspace folder is the project. */
export interface Project {
  readonly root: string;
  /** Absent where `promptscript.yaml` cannot be read. */
  readonly registry: Registry | undefined;
}

const VERSION = /(?<=[^/])@[^@]*$/;
const NEVER_SEARCHED = new Set(['node_modules', '.git']);

export const isRelative = (written: string) => written.startsWith('.');
export const versionOf = (written: string) => VERSION.exec(written)?.[0] ?? '';

export function link(source: Script, lookup: ScriptLookup): ScriptLink[] {
  const { references } = source.summary;
  // Only a path that climbs or names the registry depends on the project.
  const needsProject = references.some(({ written }) => written.startsWith('@') || written.includes('..'));
  const project = needsProject ? findProject(source, lookup) : undefined;
  const links: ScriptLink[] = [];
  for (const reference of references) {
    const { written } = reference;
    const path = placeOf(written, source.path, project);
    if (path === undefined) {
      links.push({
        reference,
        target: undefined,
        miss: written.startsWith('@') && !project?.registry ? 'invalid' : 'remote',
      });
    } else if (project && isRelative(written) && !isWithin(project.root, path)) {
      links.push({ reference, target: undefined, miss: 'outside' });
    } else {
      linkPath(reference, path, lookup, links);
    }
  }
  return links.slice();
}

/** Where a path leads from the file at `from`, before an extension is added. Nothing for a remote one. */
export function placeOf(written: string, from: string, project: Project | undefined): string | undefined {
  if (isRelative(written)) return resolvePath(folderOf(from), written);
  const folder = project && registryFolder(project);
  if (!written.startsWith('@') || folder === undefined) return undefined;
  if (project?.registry?.remoteScopes.has(written.slice(0, written.indexOf('/')))) return undefined;
  return resolvePath(folder, written.replace(VERSION, ''));
}

export function registryFolder({ root, registry }: Project): string | undefined {
  return registry?.path === undefined ? undefined : resolvePath(root, registry.path);
}

function findProject(source: Script, lookup: ScriptLookup): Project {
  return projectAbove(source, (folder) => {
    const entry = lookup.child(folder, SETTINGS_FILE);
    return entry?.kind === 'file' ? lookup.consult(entry) : undefined;
  });
}

/** The same for those who only read, and need not hear of changes. */
export function projectOf(source: Script): Project {
  const { index, format } = source;
  return projectAbove(source, (folder) => {
    const entry = index.tree.child(folder, SETTINGS_FILE);
    return entry?.kind === 'file' ? index.sourceOf(entry, format) : undefined;
  });
}

function projectAbove(source: Script, settingsIn: (folder: FolderEntry) => Script | undefined): Project {
  for (let folder = source.file.parent; ; folder = folder.parent) {
    const settings = settingsIn(folder);
    if (settings) return { root: folder.path, registry: settings.summary.registry };
    if (!folder.parent) return { root: folder.path, registry: DEFAULT_REGISTRY };
  }
}

function linkPath(reference: Directive, path: string, lookup: ScriptLookup, links: ScriptLink[]): void {
  const isMarkdown = path.endsWith('.md');
  const expected = isMarkdown || path.endsWith('.prs') ? path : `${path}.prs`;
  const file = lookup.find(expected);
  if (file !== 'outside' && file?.kind === 'file') {
    links.push({ reference, target: lookup.include(file) });
    return;
  }
  const folder = isMarkdown ? undefined : lookup.find(expected.slice(0, -'.prs'.length));
  if (folder === 'outside' || folder?.kind !== 'folder') {
    const isOutside = file === 'outside' || folder === 'outside';
    links.push(
      isOutside
        ? { reference, target: undefined, miss: 'outside' }
        : { reference, target: undefined, miss: 'not-found', expected },
    );
    return;
  }
  const skills = skillsIn(folder, lookup);
  for (const target of skills) links.push({ reference, target });
  if (skills.length === 0)
    links.push({ reference, target: undefined, miss: 'invalid', expected: childPath(folder.path, SKILL_FILE) });
}

/** The folder's own skill, and then its subfolders', breadth first. What lies below a skill belongs to that skill. */
function skillsIn(top: FolderEntry, lookup: ScriptLookup): Script[] {
  const skills: Script[] = [];
  const take = (folder: FolderEntry, name: string) => {
    const entry = lookup.find(childPath(folder.path, name));
    return entry !== 'outside' && entry?.kind === 'file' && skills.push(lookup.include(entry)) > 0;
  };
  take(top, SKILL_FILE);
  const folders = [top];
  for (const folder of folders) {
    for (const name of lookup.names(folder)) {
      const entry = NEVER_SEARCHED.has(name) ? undefined : lookup.child(folder, name);
      if (entry?.kind !== 'folder' || take(entry, SKILL_FILE) || take(entry, `${name}.md`)) continue;
      // Links between folders can go round in circles.
      if (entry.linkCount === folder.linkCount) folders.push(entry);
    }
  }
  return skills;
}

/** Whether the link is one of those that a reference to a folder has. */
export function isFolderLink({ reference, target }: ScriptLink): boolean {
  return target !== undefined && target.path.endsWith('.md') && !reference.written.replace(VERSION, '').endsWith('.md');
}
