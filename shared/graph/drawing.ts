// The include graph as the view, the webview and the command line show it.
import type { Link } from '../formats/format';
import type { IncludeState } from '../protocol';
import { FILE_START, type Span } from '../text/span';
import type { Source } from '../workspace/source';
import { includersOf } from './uses';

/** One way in which another file shapes this one. */
export interface Arrow {
  readonly written: string;
  readonly span: Span;
  readonly state: IncludeState;
  readonly target: Source | undefined;
  /** The file that a missing include asks for. */
  readonly expected?: string;
}

export interface DrawnNode {
  readonly id: string;
  readonly name: string;
  readonly state: IncludeState;
  /** Absent for an include that names no file here. */
  readonly source: Source | undefined;
  /** The file, or else the first include that names the node. */
  readonly place: { readonly source: Source; readonly span: Span };
}

export interface Drawing {
  readonly nodes: readonly DrawnNode[];
  readonly edges: readonly { readonly from: string; readonly to: string; readonly state: IncludeState }[];
  /** Whether nodes were left out. */
  readonly isPartial: boolean;
}

/** A file's includes, then the defaults that it inherits first. */
export function arrowsOf(source: Source): Arrow[] {
  const arrows = source.links.map((link): Arrow => {
    const { reference, target, expected } = link;
    return { written: reference.written, span: reference, state: stateOf(source, link), target, expected };
  });
  const target = source.contexts.find(({ summary }) => summary.role === 'defaults');
  if (target) arrows.push({ written: target.file.name, span: FILE_START, state: 'defaults', target });
  return arrows;
}

function stateOf(source: Source, { target, miss }: Link): IncludeState {
  if (target) return source.sharesCycleWith(target) ? 'cycle' : 'ok';
  return miss === 'remote' ? 'remote' : 'missing';
}

/** A file with what it includes and what includes it, nearest first, and below before above. */
export function neighbourhoodOf(focus: Source, maxSize = Infinity): Set<Source> {
  const sources = new Set([focus]);
  const walks = [
    {
      level: [focus],
      seen: new Set([focus]),
      next: (one: Source) => arrowsOf(one).flatMap(({ target }) => target ?? []),
    },
    { level: [focus], seen: new Set([focus]), next: shapedBy },
  ];
  while (walks.some(({ level }) => level.length > 0)) {
    for (const walk of walks) {
      const { level, seen } = walk;
      walk.level = [];
      for (const source of level) {
        for (const other of walk.next(source)) {
          if (sources.size >= maxSize && !sources.has(other)) return sources;
          if (seen.size < seen.add(other).size) walk.level.push(other);
          sources.add(other);
        }
      }
    }
  }
  return sources;
}

function* shapedBy(source: Source): Iterable<Source> {
  yield* includersOf(source);
  if (source.summary.role !== 'defaults') return;
  for (const heir of source.consultedBy ?? []) if (heir.usage !== 'unused') yield heir;
}

/** The given files, the arrows between them, and up to `maxMissing` nodes for what their includes do not find. */
export function draw(sources: Iterable<Source>, maxMissing = Infinity): Drawing {
  const drawn = [...sources].filter(({ summary }) => summary.role !== 'settings');
  const nodes = new Map(drawn.map((source) => [source.label, nodeOf(source)]));
  const edges = new Map<string, Drawing['edges'][number]>();
  let missing = 0;
  for (const source of drawn) {
    const from = source.label;
    for (const { written, span, state, target, expected } of arrowsOf(source)) {
      const to = target?.label ?? `${state}:${expected ? source.index.tree.label(expected) : `${from}:${written}`}`;
      if (!target && !nodes.has(to) && ++missing <= maxMissing)
        nodes.set(to, { id: to, name: written, state, source: undefined, place: { source, span } });
      if (nodes.has(to)) edges.set(`${from}\0${to}`, { from, to, state });
    }
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()], isPartial: missing > maxMissing };
}

function nodeOf(source: Source): DrawnNode {
  const { name, role, nameSpan } = source.summary;
  const isCircular = source.cycle !== undefined || source.links.some(({ target }) => target === source);
  return {
    id: source.label,
    name: role === 'skill' ? name : source.label,
    state: role === 'defaults' ? 'defaults' : isCircular ? 'cycle' : 'ok',
    source,
    place: { source, span: nameSpan ?? FILE_START },
  };
}
