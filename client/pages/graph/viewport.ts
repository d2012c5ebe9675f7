// Moving about the graph: scrolling, dragging, zooming and the arrow keys.
import { element } from '../page';

const MIN_ZOOM = 0.2;
const MAX_ZOOM = 2;
export const ZOOM_STEP = 1.2;

const DIRECTIONS = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

export const sheet = element('div', 'sheet');
export const viewport = element('main', 'viewport', sheet);
let zoom = 1;

export function zoomBy(factor: number): void {
  const next = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, zoom * factor));
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = viewport;
  const keepingCentre = (scrolled: number, size: number) => ((scrolled + size / 2) * next) / zoom - size / 2;
  sheet.style.zoom = String(next);
  viewport.scrollTo(keepingCentre(scrollLeft, clientWidth), keepingCentre(scrollTop, clientHeight));
  zoom = next;
}

/** In steps, because the clusters flow differently at each size. */
export function zoomToFit(smallest = MIN_ZOOM): void {
  zoomBy(1 / zoom);
  const overflows = () => viewport.scrollWidth > viewport.clientWidth || viewport.scrollHeight > viewport.clientHeight;
  while (zoom > smallest && overflows()) zoomBy(0.95);
}

export function nodeButtons(): HTMLElement[] {
  return [...sheet.querySelectorAll<HTMLElement>('.node')];
}

/** The nearest node in a direction. Distance to the side counts double, so that the focus keeps to its row or column. */
function neighbourOf(from: HTMLElement, direction: { x: number; y: number }): HTMLElement | undefined {
  const centreOf = (node: HTMLElement) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const origin = centreOf(from);
  return nodeButtons()
    .map((node) => {
      const centre = centreOf(node);
      const [x, y] = [centre.x - origin.x, centre.y - origin.y];
      const ahead = x * direction.x + y * direction.y;
      return { node, ahead, distance: ahead + 2 * Math.abs(x * direction.y + y * direction.x) };
    })
    .filter(({ ahead }) => ahead > 1)
    .sort((a, b) => a.distance - b.distance)[0]?.node;
}

window.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const direction = DIRECTIONS.get(event.key);
  if (direction) {
    const focused = nodeButtons().find((node) => node === document.activeElement);
    const current = nodeButtons().find((node) => node.ariaCurrent === 'true');
    (focused ? neighbourOf(focused, direction) : (current ?? nodeButtons()[0]))?.focus();
    event.preventDefault();
  } else if (event.key === '+' || event.key === '=') zoomBy(ZOOM_STEP);
  else if (event.key === '-') zoomBy(1 / ZOOM_STEP);
  else if (event.key === '0') zoomToFit();
});

viewport.addEventListener('wheel', (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / 500));
});

sheet.addEventListener('pointerdown', ({ target, pointerId }) => {
  if (target instanceof Element && !target.closest('.node')) sheet.setPointerCapture(pointerId);
});
sheet.addEventListener('pointermove', ({ pointerId, movementX, movementY }) => {
  if (sheet.hasPointerCapture(pointerId)) viewport.scrollBy(-movementX, -movementY);
});
