// The code in this folder runs in a webview, with the DOM and without Node.js or the `vscode` module.
import type { GraphAction, GraphState, PageMessage, RenderedState } from './messages';

declare function acquireVsCodeApi(): { postMessage(message: PageMessage): void };

const host = acquireVsCodeApi();

export function send(action: GraphAction): void {
  host.postMessage(action);
}

/** Calls `draw` with each state that differs from the last. */
export function onState(draw: ((state: GraphState) => void) | ((state: RenderedState) => void)): void {
  let drawn = '';
  window.addEventListener('message', ({ data }: MessageEvent<GraphState & RenderedState>) => {
    const state = JSON.stringify(data);
    if (state !== drawn) draw(data);
    drawn = state;
  });
  host.postMessage('ready');
}

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}
