import { agentSkills } from '../../../shared/formats/agent-skills';
import { arrowsOf, draw, neighbourhoodOf } from '../../../shared/graph/drawing';
import { reachedFrom } from '../../../shared/graph/reach';
import { byPath } from '../../../shared/graph/uses';
import type { Graph, Project, Requests, SkillItem } from '../../../shared/protocol';
import { NEW_BODY } from '../../../shared/refactor/fixes';
import { objectToNewSkill } from '../../../shared/refactor/names';
import { childPath } from '../../../shared/text/paths';
import { Inventory } from '../../../shared/workspace/inventory';
import type { Source } from '../../../shared/workspace/source';
import type { Workspace } from '../../../shared/workspace/workspace';
import type { Feature, Session } from '../session';
import { fileUri } from '../uris';

/** More than this many boxes are a picture of nothing. */
const MAX_WHOLE_GRAPH = 120;
const MAX_NEIGHBOURHOOD = 40;

/** The requests behind the Skills view, the graph and New Skill. */
export const browse: Feature = (session) => {
  const { pump, workspaces } = session;
  const inventories = new WeakMap<Workspace, Inventory>();
  const inventoryOf = (workspace: Workspace) => {
    const inventory = inventories.get(workspace) ?? new Inventory();
    inventories.set(workspace, inventory);
    return inventory;
  };
  pump.on('report', (report, workspace) => inventoryOf(workspace).record(report));

  const settledInventory = async () => {
    await pump.settled();
    return workspaces.ofFolders ? inventoryOf(workspaces.ofFolders) : new Inventory();
  };
  const itemOf = (source: Source, inventory: Inventory): SkillItem => {
    const { name, description } = source.summary;
    const includeCount = arrowsOf(source).length;
    return { uri: session.uriOf(source), name, description, includeCount, ...inventory.countsOf(source) };
  };

  session.onRequest('skillweave/projects', async () =>
    (await settledInventory()).projects
      .map(({ id, path, format, skillCount, errors, warnings }): Project => {
        const label = workspaces.ofFolders?.index.tree.label(path) ?? path;
        return { id, label, uri: fileUri(path), format: format.title, skillCount, errors, warnings };
      })
      .sort((a, b) => (`${a.label} ${a.format}` < `${b.label} ${b.format}` ? -1 : 1)),
  );

  session.onRequest('skillweave/skills', async ({ project, offset, limit }) => {
    const inventory = await settledInventory();
    const page = inventory.project(project)?.skills.slice(offset, offset + limit) ?? [];
    return page.map((source) => itemOf(source, inventory));
  });

  session.onRequest('skillweave/includes', async ({ uri }) => {
    await pump.settled();
    const items = session.withSource(uri, (source, workspace) =>
      arrowsOf(source).map(({ written, span, state, target }) => ({
        written,
        location: session.locationOf(source, span),
        state,
        target: target && itemOf(target, inventoryOf(workspace)),
      })),
    );
    return items ?? [];
  });

  session.onRequest('skillweave/graph', async ({ uri, neighbourhood = false }) => {
    await pump.settled();
    const around = (focus: Source | undefined, workspace: Workspace) =>
      graphOf(session, workspace, inventoryOf(workspace), focus, neighbourhood);
    const { ofFolders } = workspaces;
    return (
      (uri === undefined ? null : session.withSource(uri, around)) ??
      ofFolders?.consistently(() => around(undefined, ofFolders)) ?? { nodes: [], edges: [], isPartial: false }
    );
  });

  session.onRequest('skillweave/newSkill', async ({ project, name }) => {
    await pump.settled();
    return newSkill(session, project, name);
  });
  return {};
};

function graphOf(
  session: Session,
  { index: { catalog } }: Workspace,
  inventory: Inventory,
  focus: Source | undefined,
  wantsNeighbourhood: boolean,
): Graph {
  const isWhole = catalog.size <= MAX_WHOLE_GRAPH && !(wantsNeighbourhood && focus);
  const centre = isWhole ? undefined : (focus ?? firstIncluder(catalog.all()));
  const sources = centre ? neighbourhoodOf(centre, MAX_NEIGHBOURHOOD) : reachedFrom(catalog.all(), 1);
  const { nodes, edges, isPartial } = draw([...sources].sort(byPath), MAX_NEIGHBOURHOOD);
  return {
    nodes: nodes.map(({ id, name, state, source, place }) => ({
      id,
      name,
      state,
      description: source?.summary.description,
      location: session.locationOf(place.source, place.span),
      ...(source ? inventory.countsOf(source) : { errors: 0, warnings: 0 }),
    })),
    edges: [...edges],
    focus: (centre ?? focus)?.label,
    isPartial: isPartial || sources.size < catalog.size,
  };
}

/** Where to open a large graph when no skill is open. */
function firstIncluder(sources: Iterable<Source>): Source | undefined {
  let last: Source | undefined;
  for (last of sources) if (last.summary.references.length > 0) break;
  return last;
}

function newSkill(
  { workspaces }: Session,
  projectId: string | undefined,
  name: string,
): Requests['skillweave/newSkill']['result'] {
  const folder = workspaces.ofFolders?.index.tree.folderPaths[0];
  const project = projectId?.slice(projectId.indexOf(':') + 1) ?? (folder && childPath(folder, 'skills'));
  const index = project === undefined ? undefined : workspaces.holding(project)?.index;
  if (project === undefined || !index) return { refusal: 'Open a folder first.' };
  const format = index.formats.find(({ id }) => projectId?.startsWith(`${id}:`)) ?? agentSkills;
  const refusal = objectToNewSkill(index, format, project, name);
  if (refusal !== undefined) return { refusal };
  const path = format.authoring.pathIn(project, name);
  return { uri: fileUri(path), text: format.authoring.scaffold(path, NEW_BODY) };
}
