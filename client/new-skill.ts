import { type Disposable, Uri, window, workspace, WorkspaceEdit } from 'vscode';
import type { Project } from '../shared/protocol';
import { isWithin } from '../shared/text/paths';
import type { Server } from './server';
import { sourceOf, type Subject } from './subject';
import { count, joinFacts, literal } from './wording';
import { command } from './workbench';

export function registerNewSkill(server: Server): Disposable {
  return command('skillweave.newSkill', async (subject: Subject) => {
    if (!workspace.workspaceFolders?.length) {
      void window.showInformationMessage('Open a folder to create a skill in.');
      return;
    }
    const clicked = typeof subject === 'object' && 'project' in subject ? [subject.project] : undefined;
    const projects = clicked ?? (await server.request('skillweave/projects', null));
    const project = projects.length > 1 ? await pickProject(projects) : projects[0];
    if (project || projects.length === 0) await createSkill(server, project);
  });
}

async function pickProject(projects: Project[]): Promise<Project | undefined> {
  const current = sourceOf(undefined) ?? '';
  const closeness = ({ uri }: Project) => (isWithin(uri, current) ? uri.length : 0);
  const items = projects
    .toSorted((a, b) => closeness(b) - closeness(a))
    .map((project) => ({
      label: literal(project.label),
      description: joinFacts(project.format, count(project.skillCount, 'skill')),
      project,
    }));
  return (await window.showQuickPick(items, { title: 'New Skill', placeHolder: 'Choose a project' }))?.project;
}

async function createSkill(server: Server, project: Project | undefined): Promise<void> {
  const plan = (name: string) => server.request('skillweave/newSkill', { project: project?.id, name: name.trim() });
  const name = await window.showInputBox({
    title: 'New Skill',
    prompt: 'Name the skill',
    placeHolder: 'release-notes',
    async validateInput(typed) {
      const skill = await plan(typed);
      return 'refusal' in skill ? literal(skill.refusal) : undefined;
    },
  });
  if (name === undefined) return;

  const skill = await plan(name);
  if ('refusal' in skill) throw new Error(literal(skill.refusal));
  const uri = Uri.parse(skill.uri);
  const edit = new WorkspaceEdit();
  edit.createFile(uri, { contents: Buffer.from(skill.text) });
  if (!(await workspace.applyEdit(edit))) throw new Error('The file of the new skill could not be created.');
  await window.showTextDocument(uri, { preview: false });
}
