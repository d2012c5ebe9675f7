// Nodes are buttons, which are focusable and readable as they come. Only the edges are SVG.
import type { Point } from '@dagrejs/dagre';
import type { Graph, GraphNode, IncludeState } from '../../../shared/protocol';
import { faultCounts, joinFacts } from '../../wording';
import { element, send } from '../page';
import { type Cluster, layOut, NODE_HEIGHT } from './layout';

const MAX_NODE_WIDTH = 240;
const PADDING = 28;
const BADGE_WIDTH = 24;
const ARROW_LENGTH = 7;

export const STATE_NAMES: Record<IncludeState, string | undefined> = {
  ok: undefined,
  cycle: 'in a cycle',
  missing: 'not found',
  remote: 'remote',
  defaults: 'defaults',
};

export function drawGraph(graph: Graph): HTMLElement[] {
  const ruler = document.createElement('canvas').getContext('2d');
  if (ruler) ruler.font = getComputedStyle(document.body).font;
  const widthOf = (node: GraphNode) => {
    const text = Math.ceil(ruler?.measureText(node.name).width ?? MAX_NODE_WIDTH);
    return Math.min(MAX_NODE_WIDTH, text + PADDING + (faultCounts(node) ? BADGE_WIDTH : 0));
  };

  return layOut(graph, widthOf).map(({ width, height, nodes, edges }) => {
    const lines = svg('svg', { width, height, 'aria-hidden': 'true' }, ...edges.map(drawEdge));
    const readingOrder = nodes.toSorted((a, b) => a.x - b.x || a.y - b.y);
    return element('div', 'cluster', lines, ...readingOrder.map((placed) => drawNode(placed, graph)));
  });
}

function drawNode({ node, x, y, width }: Cluster['nodes'][number], graph: Graph): HTMLElement {
  const button = element('button', `node ${node.state}`, element('span', 'name', node.name));
  const faults = faultCounts(node);
  if (faults) button.append(element('span', node.errors ? 'badge error' : 'badge', `${node.errors + node.warnings}`));

  const facts = joinFacts(node.name, STATE_NAMES[node.state], faults);
  const targets = new Set(graph.edges.filter(({ from }) => from === node.id).map(({ to }) => to));
  const includes = graph.nodes.filter(({ id }) => targets.has(id)).map(({ name }) => name);
  button.title = [facts, node.description].filter(Boolean).join('\n');
  button.ariaLabel = joinFacts(facts, includes.length > 0 && `includes ${includes.join(', ')}`);
  button.ariaCurrent = String(node.id === graph.focus);
  button.dataset.id = node.id;
  button.onclick = () => send({ open: node.id });
  Object.assign(button.style, {
    left: `${x - width / 2}px`,
    top: `${y - NODE_HEIGHT / 2}px`,
    width: `${width}px`,
    height: `${NODE_HEIGHT}px`,
  });
  return button;
}

function drawEdge({ state, points }: Cluster['edges'][number]): SVGElement {
  const [first, beforeLast, last] = [points[0], points.at(-2), points.at(-1)];
  if (!first || !beforeLast || !last) return svg('g', {});
  // Each bend is the control point of a curve that ends halfway to the next, which rounds the corners.
  const curves = points.slice(1, -1).map((bend, index) => `Q${at(bend)} ${at(halfway(bend, points[index + 2]))}`);
  const angle = (Math.atan2(last.y - beforeLast.y, last.x - beforeLast.x) * 180) / Math.PI;
  return svg(
    'g',
    { class: `edge ${state}` },
    svg('path', { d: `M${at(first)} L${at(halfway(first, points[1]))} ${curves.join(' ')} L${at(last)}` }),
    svg('polygon', {
      points: `0,0 ${-ARROW_LENGTH},-3.5 ${-ARROW_LENGTH},3.5`,
      transform: `translate(${at(last)}) rotate(${angle})`,
    }),
  );
}

function halfway(from: Point, to = from): Point {
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
}

function at({ x, y }: Point): string {
  return `${x},${y}`;
}

function svg(tag: string, attributes: Record<string, string | number>, ...children: SVGElement[]): SVGElement {
  const created = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, String(value));
  created.append(...children);
  return created;
}
