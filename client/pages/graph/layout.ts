import { type EdgeLabel, graphlib, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { Graph, GraphNode, IncludeState } from '../../../shared/protocol';

export const NODE_HEIGHT = 30;
const MARGIN = 12;

/** Skills that are connected to each other and to no others, laid out on their own. */
export interface Cluster {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly (Point & { readonly node: GraphNode; readonly width: number })[];
  readonly edges: readonly { readonly state: IncludeState; readonly points: readonly Point[] }[];
}

/** Laid out as one, unrelated skills would form a single tall column; clusters can flow across the page instead. */
export function layOut(graph: Graph, widthOf: (node: GraphNode) => number): Cluster[] {
  // Numbers stand in for the ids, which the library would use as the keys of plain objects.
  const keys = new Map(graph.nodes.map(({ id }, index) => [id, String(index)]));
  const whole = new graphlib.Graph<GraphLabel, NodeLabel, EdgeLabel>();
  const states = new Map<EdgeLabel, IncludeState>();
  graph.nodes.forEach((node, index) => whole.setNode(String(index), { width: widthOf(node), height: NODE_HEIGHT }));
  for (const edge of graph.edges) {
    const [from, to, label] = [keys.get(edge.from), keys.get(edge.to), {}];
    if (from && to) whole.setEdge(from, to, label);
    states.set(label, edge.state);
  }

  return graphlib.alg
    .components(whole)
    .sort((a, b) => b.length - a.length)
    .map((members) => {
      const isMember = new Set(members);
      const cluster = whole.filterNodes((key) => isMember.has(key));
      cluster.setGraph({ rankdir: 'LR', nodesep: 16, ranksep: 56, edgesep: 12, marginx: MARGIN, marginy: MARGIN });
      layout(cluster);
      const { width = 0, height = 0 } = cluster.graph();
      return {
        width,
        height,
        nodes: cluster.nodes().flatMap((key) => {
          const node = graph.nodes[Number(key)];
          const { x = 0, y = 0, width } = cluster.node(key);
          return node ? [{ node, x, y, width }] : [];
        }),
        edges: cluster.edges().map((edge) => {
          const label = cluster.edge(edge);
          return { state: states.get(label) ?? 'ok', points: label.points ?? [] };
        }),
      };
    });
}
