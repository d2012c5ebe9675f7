// From a place in a file to the skill that it names, and from a skill to the places that name it.
import type { Link } from '../formats/format';
import { touches, type Span } from '../text/span';
import type { Source } from '../workspace/source';

export interface Use {
  readonly includer: Source;
  readonly link: Link;
}

/** Several, where a reference names a folder of skills. */
export function linksAt(source: Source, offset: number): Link[] {
  return source.links.filter(({ reference }) => touches(reference, offset));
}

/** The skill that an include names, or the file itself on its own name. */
export function skillAt(source: Source, offset: number): { skill: Source; span: Span } | undefined {
  const [link, ...others] = linksAt(source, offset);
  if (link) return link.target && others.length === 0 ? { skill: link.target, span: link.reference } : undefined;
  const { nameSpan } = source.summary;
  return nameSpan && touches(nameSpan, offset) ? { skill: source, span: nameSpan } : undefined;
}

/** The files that include this one, whichever format they read it in. */
export function* includersOf({ file }: Source): Iterable<Source> {
  for (const reading of file.sources) {
    for (const includer of reading.includers) if (includer.usage !== 'unused') yield includer;
  }
}

export function usesOf(source: Source): Use[] {
  return [...includersOf(source)]
    .sort(byPath)
    .flatMap((includer) =>
      includer.links.filter(({ target }) => target?.file === source.file).map((link) => ({ includer, link })),
    );
}

export function byPath(a: Source, b: Source): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}
