// What passes between the extension and its webview pages. A page is sent its whole state, and answers with actions.
import type { Graph } from '../../shared/protocol';

export type PageMessage = 'ready' | GraphAction;

export interface RenderedState {
  /** Faults and notes. */
  readonly remarks: readonly string[];
  /** What stands above the text and is not Markdown: merged properties, or the causes of a refusal. */
  readonly verbatim: string;
  readonly markdown: string;
}

export interface GraphState {
  readonly graph: Graph;
  readonly neighbourhood: boolean;
  readonly failure?: string;
}

export type GraphAction = { readonly open: string } | { readonly neighbourhood: boolean };
