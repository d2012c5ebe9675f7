import { commands, Disposable, EventEmitter, window } from 'vscode';
import type { Server } from '../server';
import { coalesce, command } from '../workbench';
import type { SkillsNode } from './nodes';
import { badges, rowOf, SHOW_MORE } from './rows';

const PAGE_SIZE = 200;
const SCREENFUL = 40;

export function registerSkillsView(server: Server): Disposable {
  const changed = new EventEmitter<undefined>();
  /** How many skills of each project were asked for. */
  const limits = new Map<string, number>();
  /** The children that VS Code was given since the last redraw, as JSON, by the id of their parent. */
  const given = new Map<string | undefined, { parent: SkillsNode | undefined; children: string }>();

  async function childrenOf(node: SkillsNode | undefined): Promise<SkillsNode[]> {
    if (!node) {
      const projects = await server.request('skillweave/projects', null);
      void commands.executeCommand('setContext', 'skillweave.hasNoProjects', projects.length === 0);
      const total = projects.reduce((sum, { skillCount }) => sum + skillCount, 0);
      const startsOpen = projects.length === 1 || total <= SCREENFUL;
      return projects.map((project) => ({ kind: 'project', id: project.id, project, startsOpen }));
    }
    if (node.kind === 'project') {
      const { project } = node;
      const limit = limits.get(project.id) ?? PAGE_SIZE;
      const skills = await server.request('skillweave/skills', { project: project.id, offset: 0, limit });
      const rows = skills.map((skill): SkillsNode => ({ kind: 'skill', id: `${node.id} ${skill.uri}`, skill }));
      if (project.skillCount > limit) rows.push({ kind: 'more', id: `${node.id} more`, project, shown: limit });
      return rows;
    }
    if (node.kind === 'more' || !node.skill) return [];
    const { uri } = node.skill;
    const route = [...(node.kind === 'include' ? node.route : []), uri];
    return (await server.request('skillweave/includes', { uri })).map((include, index) => ({
      kind: 'include',
      id: `${node.id} ${index} ${include.written}`,
      include,
      skill: include.target,
      route,
    }));
  }

  const childrenOrNone = (node: SkillsNode | undefined) =>
    childrenOf(node).catch((error: unknown) => {
      // The view is refreshed when the server returns, and says meanwhile that it is away.
      if (server.isRunning) server.client.error('The Skills view could not be filled.', error, false);
      return [];
    });

  const view = window.createTreeView<SkillsNode>('skillweave.skills', {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: rowOf,
      async getChildren(parent) {
        const children = await childrenOrNone(parent);
        given.set(parent?.id, { parent, children: JSON.stringify(children) });
        return children;
      },
    },
  });

  function redraw(): void {
    given.clear();
    changed.fire(undefined);
  }

  async function isStale(): Promise<boolean> {
    for (const { parent, children } of [...given.values()]) {
      if (JSON.stringify(await childrenOrNone(parent)) !== children) return true;
    }
    return false;
  }

  /** Most edits change no row, and a redraw is slow and flashes a progress bar. Out of sight, it costs nothing. */
  const redrawIfStale = coalesce(async () => {
    if (!view.visible || (await isStale())) redraw();
  });

  return Disposable.from(
    view,
    showOnFirstSkill(server),
    window.registerFileDecorationProvider(badges),
    server.onDidChange(() => {
      const message = server.isRunning ? undefined : 'The Skillweave server is not running.';
      // Even the same message redraws the view.
      if (view.message !== message) view.message = message;
      void redrawIfStale();
    }),
    command(SHOW_MORE, ({ project, shown }: SkillsNode & { kind: 'more' }) => {
      limits.set(project.id, shown * 2);
      redraw();
    }),
  );
}

/** A folder named `prompts` starts the server, yet may hold nothing of ours. Then there is no view either. */
function showOnFirstSkill(server: Server): Disposable {
  const listener: Disposable = server.onDidChange(
    coalesce(async () => {
      const projects = await server.request('skillweave/projects', null).catch(() => []);
      if (projects.length === 0) return;
      listener.dispose();
      await commands.executeCommand('setContext', 'skillweave.hasSeenSkills', true);
    }),
  );
  return listener;
}
