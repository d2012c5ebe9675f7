import { count, joinFacts } from '../../wording';
import type { GraphState } from '../messages';
import { element, onState, send } from '../page';
import { drawGraph, STATE_NAMES } from './draw';
import { nodeButtons, sheet, viewport, ZOOM_STEP, zoomBy, zoomToFit } from './viewport';

/** Below this, names cannot be read, and scrolling serves better. */
const READABLE_ZOOM = 0.75;

function tool(text: string, title: string, onclick: () => void): HTMLElement {
  return Object.assign(element('button', 'tool', text), { title, ariaLabel: title, onclick });
}

const status = Object.assign(element('span', 'status'), { role: 'status' });
const legend = element('footer', '');
const nearby = Object.assign(element('input', ''), { type: 'checkbox' });
nearby.onchange = () => send({ neighbourhood: nearby.checked });

document.body.append(
  element(
    'header',
    '',
    status,
    element(
      'span',
      'tools',
      element('label', '', nearby, 'Around the current skill'),
      tool('−', 'Zoom out (-)', () => zoomBy(1 / ZOOM_STEP)),
      tool('+', 'Zoom in (+)', () => zoomBy(ZOOM_STEP)),
      tool('Fit', 'Zoom to fit (0)', () => zoomToFit()),
    ),
  ),
  viewport,
  legend,
);

let last: GraphState | undefined;

onState((state: GraphState) => {
  const { graph, neighbourhood } = state;
  const focusedId = nodeButtons().find((node) => node === document.activeElement)?.dataset.id;
  const buttonFor = (id: string | undefined) => nodeButtons().find((node) => node.dataset.id === id);

  sheet.replaceChildren(...drawGraph(graph));
  status.textContent = statusOf(state);
  nearby.checked = neighbourhood;
  legend.replaceChildren(
    element('span', 'key', 'includes'),
    ...[...new Set(graph.edges.map((edge) => edge.state))].flatMap((kind) => {
      const name = STATE_NAMES[kind];
      return name ? [element('span', `key ${kind}`, name)] : [];
    }),
  );

  // An edit must not move the picture under the reader; a new subject should.
  const isNewPicture = !last?.graph.nodes.length || last.neighbourhood !== neighbourhood;
  if (isNewPicture) zoomToFit(READABLE_ZOOM);
  if (isNewPicture || last?.graph.focus !== graph.focus) {
    const place = isNewPicture || graph.isPartial ? 'center' : 'nearest';
    buttonFor(graph.focus)?.scrollIntoView({ block: place, inline: place });
  }
  if (document.hasFocus()) buttonFor(focusedId)?.focus({ preventScroll: true });
  last = state;
  focusCurrentSkill();
});

window.addEventListener('focus', focusCurrentSkill);

/** So that the arrow keys and Enter work as soon as the graph has the focus. */
function focusCurrentSkill(): void {
  if (!document.hasFocus() || document.activeElement !== document.body) return;
  nodeButtons()
    .find((node) => node.ariaCurrent === 'true')
    ?.focus({ preventScroll: true });
}

function statusOf({ graph, failure }: GraphState): string {
  if (failure) return failure;
  if (graph.nodes.length === 0) return graph.isPartial ? 'Open a skill to see what lies around it.' : 'No skills.';
  return joinFacts(
    count(graph.nodes.filter(({ state }) => state === 'ok' || state === 'cycle').length, 'skill'),
    count(graph.edges.length, 'include'),
    graph.isPartial && 'more are left out',
  );
}
