// Spelling the path of a directive.
import { isWithin, relativePath, stemOf } from '../../../text/paths';
import { pathAlternatives, spellRelative } from '../../targets';
import { isFolderLink, isRelative, placeOf, type Project, projectOf, registryFolder, versionOf } from '../link';
import type { Script, ScriptLink } from '../summary';
import { isToken } from '../syntax/lexer';

/** `.prs` is left out, unless what remains would name another file. */
export function spellFileName(name: string): string | undefined {
  if (name.endsWith('.md')) return name;
  if (!name.endsWith('.prs')) return undefined;
  return /(^|\/|\.md|\.prs|\.)\.prs$/.test(name) ? name : name.slice(0, -'.prs'.length);
}

export function spell(source: Script, link: ScriptLink, from: string, to: string): string | undefined {
  const { written } = link.reference;
  const project = projectOf(source);
  const wasAt = link.target?.path ?? link.expected ?? to;
  const movesAlong = spellRelative(from, to) === spellRelative(source.path, wasAt);
  // What leaves the project together is taken to bring the project with it.
  if (movesAlong && (isRelative(written) || !isWithin(project.root, from))) return written;
  if (!isFolderLink(link)) return spellFile(from, to, written, project);

  const folder = placeOf(written, source.path, project) ?? '';
  const below = `/${relativePath(folder, wasAt)}`;
  const hasMoved = !isWithin(folder, to) && to.endsWith(below);
  if (!hasMoved && (from === source.path || !isRelative(written))) return written;
  return spellPlace(from, hasMoved ? to.slice(0, -below.length) : folder, written, project);
}

/** The path to a file, in the style of `model`: with or without `.prs`, through the registry or not. */
export function spellFile(from: string, to: string, model: string, project: Project): string | undefined {
  const keepsExtension = to.endsWith('.prs') && model.slice(0, model.length - versionOf(model).length).endsWith('.prs');
  const place = keepsExtension ? to : spellFileName(to);
  return place === undefined ? undefined : spellPlace(from, place, model, project);
}

function spellPlace(from: string, place: string, model: string, project: Project): string | undefined {
  const registry = registryFolder(project);
  const scoped = registry === undefined ? '' : relativePath(registry, place) + versionOf(model);
  const throughRegistry = scoped.startsWith('@') && placeOf(scoped, from, project) === place ? [scoped] : [];
  const relative = isWithin(project.root, place) || !isWithin(project.root, from) ? [spellRelative(from, place)] : [];
  const spellings = isRelative(model) ? [...relative, ...throughRegistry] : [...throughRegistry, ...relative];
  return spellings.find((spelling) => isToken(spelling, 'path'));
}

export function* alternatives(source: Script, { reference, expected }: ScriptLink): Iterable<string> {
  if (expected === undefined) return;
  const project = projectOf(source);
  for (const path of pathAlternatives(source, expected, stemOf(expected))) {
    const spelling = spellFile(source.path, path, reference.written, project);
    if (spelling !== undefined) yield spelling;
  }
}
