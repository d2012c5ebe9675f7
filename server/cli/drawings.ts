// The forms in which `graph` prints. Names are users' text, and stay text in each.
import type { Drawing, DrawnNode } from '../../shared/graph/drawing';
import type { IncludeState } from '../../shared/protocol';
import { displayPath } from '../targets';
import { printable } from './terminal';

export const DRAWINGS = { tree, mermaid, dot, json } satisfies Record<string, (drawing: Drawing) => string>;

/** A deeper branch starts again at the margin, so that a long chain does not print the square of its length. */
const MAX_TREE_DEPTH = 24;
const isFault = (state: IncludeState) => state === 'cycle' || state === 'missing';
const lines = (all: readonly string[]) => all.map((line) => `${line}\n`).join('');

function tree({ nodes, edges }: Drawing): string {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const below = new Map(nodes.map(({ id }) => [id, [] as Drawing['edges'][number][]]));
  for (const edge of edges) below.get(edge.from)?.push(edge);
  const included = new Set(edges.map(({ to }) => to));
  const opened = new Set<string>();
  const printed: string[] = [];
  const postponed: DrawnNode[] = [];

  // A prompt gets no defaults where it is included.
  const branchesOf = (id: string, isTop: boolean) =>
    (below.get(id) ?? []).filter(({ state }) => isTop || state !== 'defaults' || byId.get(id)?.state === 'defaults');

  const open = ({ id }: DrawnNode, indent: string, depth: number) => {
    opened.add(id);
    const branches = branchesOf(id, depth === 1);
    for (const [index, { to, state }] of branches.entries()) {
      const node = byId.get(to);
      if (!node) continue;
      const isLast = index === branches.length - 1;
      const hasMore = branchesOf(to, false).length > 0;
      const elsewhere = opened.has(to) ? 'see above' : depth === MAX_TREE_DEPTH && 'see below';
      const notes = [state !== 'ok' && state, hasMore && state !== 'cycle' && elsewhere].filter(Boolean).join(', ');
      printed.push(`${indent}${isLast ? '└── ' : '├── '}${printable(node.name)}${notes && ` (${notes})`}`);
      if (!elsewhere) open(node, indent + (isLast ? '    ' : '│   '), depth + 1);
      else if (hasMore) postponed.push(node);
    }
  };
  // The files of a cycle that nothing else includes come after the true roots.
  for (const top of [...nodes.filter(({ id }) => !included.has(id)), ...nodes]) {
    for (let node: DrawnNode | undefined = top; node; node = postponed.pop()) {
      if (opened.has(node.id) || !node.source) continue;
      printed.push(printable(`${node.name}  ${displayPath(node.source.path)}`));
      open(node, '', 1);
    }
  }
  return lines(printed);
}

function numbered({ nodes }: Drawing): (id: string) => string {
  const numbers = new Map(nodes.map(({ id }, index) => [id, index]));
  return (id) => `n${numbers.get(id) ?? ''}`;
}

function mermaid(drawing: Drawing): string {
  const key = numbered(drawing);
  const label = (name: string) =>
    printable(name).replace(/[^\p{L}\p{N} ./-]/gu, (sign) => `#${sign.codePointAt(0) ?? 0};`) || ' ';
  return lines([
    'flowchart LR',
    ...drawing.nodes.map(({ id, name, state }) => `  ${key(id)}["${label(name)}"]${isFault(state) ? ':::fault' : ''}`),
    ...drawing.edges.map(
      ({ from, to, state }) => `  ${key(from)} ${state === 'ok' ? '-->' : `-.->|${state}|`} ${key(to)}`,
    ),
    '  classDef fault stroke:#d33,stroke-width:2px',
  ]);
}

function dot(drawing: Drawing): string {
  const key = numbered(drawing);
  const label = (name: string) => printable(name).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
  const colour = (state: IncludeState) => (isFault(state) ? ', color=red' : '');
  return lines([
    'digraph includes {',
    '  rankdir=LR; node [shape=box];',
    ...drawing.nodes.map(({ id, name, state }) => `  ${key(id)} [label="${label(name)}"${colour(state)}];`),
    ...drawing.edges.map(
      ({ from, to, state }) =>
        `  ${key(from)} -> ${key(to)}${state === 'ok' ? '' : ` [label="${state}", style=dashed${colour(state)}]`};`,
    ),
    '}',
  ]);
}

function json({ nodes, edges }: Drawing): string {
  const described = nodes.map(({ id, name, state, source }) => ({
    id,
    name,
    state,
    file: source && displayPath(source.path),
    description: source?.summary.description,
  }));
  return `${JSON.stringify({ nodes: described, edges })}\n`;
}
