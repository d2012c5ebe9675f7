// Nodes are buttons, which are focusable and readable as they come. Only the edges are SVG.
import type { Point } from '@dagrejs/dagre';
import type { Graph, GraphNode, IncludeState } from '../../../shared/protocol';
import { faultCounts, joinFacts } from '../../wording';
import { element, send } from '../page';
import { type Cluster, layOut, NODE_HEIGHT, type Slot } from './layout';

const MAX_NODE_WIDTH = 240;
const PADDING = 28;
const BADGE_WIDTH = 24;
const ARROW_LENGTH = 7;
const LANE_OFFSET = 7;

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
    const text = Math.ceil(ruler?.measureText(captionOf(node)).width ?? MAX_NODE_WIDTH);
    return Math.min(MAX_NODE_WIDTH, text + PADDING + (faultCounts(node) ? BADGE_WIDTH : 0));
  };

  return layOut(graph, widthOf).map(({ width, height, nodes, edges }) => {
    const lines = svg('svg', { width, height, 'aria-hidden': 'true' }, ...edges.map((edge) => drawEdge(edge, graph)));
    const readingOrder = nodes.toSorted((a, b) => a.slot.x - b.slot.x || a.slot.y - b.slot.y);
    return element('div', 'cluster', lines, ...readingOrder.map((placed) => drawNode(placed, graph)));
  });
}

/** Defaults are named by their path, whose end tells them apart. */
function captionOf({ name, state }: GraphNode): string {
  return state === 'defaults' ? name.split('/').slice(-2).join('/') : name;
}

function drawNode({ node, slot: { x, y, width } }: Cluster['nodes'][number], graph: Graph): HTMLElement {
  const button = element('button', `node ${node.state}`, element('span', 'name', captionOf(node)));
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

function drawEdge({ edge: { from, to, state }, route }: Cluster['edges'][number], graph: Graph): SVGElement {
  const [first, ...rest] = route;
  const last = route.at(-1);
  if (!first || !last) return svg('g', {});
  const direction = last.x > first.x ? 1 : -1;
  // The two ways between a pair of skills must not lie on each other.
  const lane = state === 'cycle' ? -LANE_OFFSET * direction : 0;
  const entry = ({ x, y, width }: Slot) => ({ x: x - (direction * width) / 2, y: y + lane });
  const exit = ({ x, y, width }: Slot) => ({ x: x + (direction * width) / 2, y: y + lane });

  const tip = entry(last);
  const base = { x: tip.x - direction * ARROW_LENGTH, y: tip.y };
  const steps = rest.map((slot, index) => {
    const start = exit(route[index] ?? first);
    return `${index === 0 ? 'M' : 'L'}${at(start)} ${curve(start, slot === last ? base : entry(slot))}`;
  });
  const loop = `M${at(base)} c16,0 16,-14 0,-14 h${-ARROW_LENGTH}`;
  const isNear = from === graph.focus || to === graph.focus;
  return svg(
    'g',
    { class: `edge ${state}${isNear ? ' near' : ''}` },
    svg('path', { d: from === to ? loop : steps.join(' ') }),
    svg('polygon', { points: `${at(tip)} ${base.x},${base.y - 3.5} ${base.x},${base.y + 3.5}` }),
  );
}

/** Leaves and arrives level. */
function curve(start: Point, end: Point): string {
  const x = (start.x + end.x) / 2;
  return `C${x},${start.y} ${x},${end.y} ${at(end)}`;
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
