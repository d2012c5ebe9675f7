import { Disposable, type Uri, ViewColumn, window } from 'vscode';
import type { Graph } from '../shared/protocol';
import type { GraphAction, GraphState } from './pages/messages';
import { Panel } from './panel';
import type { Server } from './server';
import { sourceOf, type Subject } from './subject';
import { causeOf } from './wording';
import { command, reveal } from './workbench';

const NO_GRAPH: Graph = { nodes: [], edges: [], isPartial: false };

/** The include graph. It follows the skill in the active editor, so clicking from node to node walks a large one. */
export function registerGraph(server: Server, extension: Uri): Disposable {
  let uri: string | undefined;
  let neighbourhood = false;
  let graph = NO_GRAPH;

  async function load(): Promise<GraphState> {
    try {
      graph = await server.request('skillweave/graph', { uri, neighbourhood });
      return { graph, neighbourhood };
    } catch (error) {
      return { graph: NO_GRAPH, neighbourhood, failure: `The Skillweave server did not answer: ${causeOf(error)}` };
    }
  }

  async function act(action: GraphAction): Promise<void> {
    if ('neighbourhood' in action) {
      neighbourhood = action.neighbourhood;
      return panel.refresh();
    }
    const node = graph.nodes.find(({ id }) => id === action.open);
    if (node) await reveal(node.location);
  }

  const panel: Panel<GraphState> = new Panel(extension, 'graph', load, act);
  return Disposable.from(
    panel,
    command('skillweave.showGraph', (subject: Subject) => {
      uri = sourceOf(subject) ?? uri;
      panel.show('Include Graph', window.activeTextEditor ? ViewColumn.Beside : ViewColumn.Active);
    }),
    server.onDidChange(panel.refresh),
    window.onDidChangeActiveTextEditor(async (editor) => {
      if (!editor || (await server.describe(editor.document.uri))?.kind !== 'skill') return;
      uri = editor.document.uri.toString();
      await panel.refresh();
    }),
  );
}
