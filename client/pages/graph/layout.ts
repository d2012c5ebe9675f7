import { type EdgeLabel, graphlib, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { Graph, GraphNode } from '../../../shared/protocol';

export const NODE_HEIGHT = 30;
const SPACING = { nodesep: 16, ranksep: 64, edgesep: 12, marginx: 12, marginy: 12 };

type Edge = Graph['edges'][number];
type Layout = graphlib.Graph<GraphLabel, NodeLabel, EdgeLabel>;

/** A centre in a column, and that column's width. */
export interface Slot extends Point {
  readonly width: number;
}

/** Skills that are connected to each other and to no others, laid out on their own. */
export interface Cluster {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly { readonly node: GraphNode; readonly slot: Slot }[];
  /** A route has a slot in each column from the includer's to the target's, and just one where these are the same skill. */
  readonly edges: readonly { readonly edge: Edge; readonly route: readonly Slot[] }[];
}

/** Laid out as one, unrelated skills would form a single tall column; clusters can flow across the page instead. */
export function layOut(graph: Graph, widthOf: (node: GraphNode) => number): Cluster[] {
  // Numbers stand in for the ids, which the library would use as the keys of plain objects.
  const keys = new Map(graph.nodes.map(({ id }, index) => [id, String(index)]));
  const keyOf = (id: string) => keys.get(id) ?? '';
  const whole: Layout = new graphlib.Graph();
  for (const node of graph.nodes) whole.setNode(keyOf(node.id), { width: widthOf(node), height: NODE_HEIGHT });
  for (const { from, to } of graph.edges) if (from !== to) whole.setEdge(keyOf(from), keyOf(to), {});

  return graphlib.alg
    .components(whole)
    .sort((a, b) => b.length - a.length)
    .map((members) => {
      const isMember = new Set(members);
      const cluster = whole.filterNodes((key) => isMember.has(key)).setGraph({ rankdir: 'LR', ...SPACING });
      layout(cluster);
      return readCluster(cluster, graph, keyOf);
    });
}

/** A node is as wide as its column, and edges bend only between columns, so none passes behind a node. */
function readCluster(cluster: Layout, graph: Graph, keyOf: (id: string) => string): Cluster {
  const columns = new Map<number, number>();
  for (const key of cluster.nodes()) {
    const { x = 0, width } = cluster.node(key);
    columns.set(Math.round(x), Math.max(width, columns.get(Math.round(x)) ?? 0));
  }
  const slotAt = ({ x = 0, y = 0 }: Partial<Point>): Slot => ({ x, y, width: columns.get(Math.round(x)) ?? 0 });
  const slotOf = (id: string) => slotAt(cluster.node(keyOf(id)));
  function routeOf({ from, to }: Edge): Slot[] {
    if (from === to) return [slotOf(from)];
    const bends = cluster.edge(keyOf(from), keyOf(to)).points?.slice(1, -1) ?? [];
    return [slotOf(from), ...bends.map(slotAt).filter(({ width }) => width > 0), slotOf(to)];
  }

  const { width = 0, height = 0 } = cluster.graph();
  return {
    width,
    height,
    nodes: graph.nodes.filter(({ id }) => cluster.hasNode(keyOf(id))).map((node) => ({ node, slot: slotOf(node.id) })),
    edges: graph.edges
      .filter(({ from }) => cluster.hasNode(keyOf(from)))
      .map((edge) => ({ edge, route: routeOf(edge) })),
  };
}
