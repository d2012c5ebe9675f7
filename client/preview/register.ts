import { commands, Disposable, env, type Uri, ViewColumn, window, workspace } from 'vscode';
import type { Location } from 'vscode-languageserver-types';
import type { Server } from '../server';
import { sourceOf, type Subject } from '../subject';
import { command, reveal } from '../workbench';
import { addressOf, previewUri } from './address';
import { PREVIEW_COMMANDS } from './commands';
import { labelPreviews } from './lenses';
import { followMoves } from './moves';
import { originAt, provideOrigins } from './origins';
import { chooseSkill, fillVariables, showProblems } from './pickers';
import { Previews } from './previews';
import { RenderedPreview } from './rendered';
import { tintPreviews } from './tints';

interface Skill {
  readonly source: string;
  readonly name: string;
}

export function registerPreview(server: Server, extension: Uri): Disposable {
  const previews = new Previews(server);
  const rendered = new RenderedPreview(server, previews, extension);

  /** Registers a command that needs a skill, and says so when it is run on anything else. */
  const skillCommand = (id: string, run: (skill: Skill) => unknown) =>
    command(id, async (subject: Subject, skill: unknown) => {
      const source = sourceOf(subject);
      const file = source && (await server.request('skillweave/describe', { uri: source }));
      if (!file || file.kind !== 'skill') {
        void window.showInformationMessage('Open a skill or a prompt first: this file is neither.');
        return;
      }
      if (typeof skill === 'string') previews.choose(source, { skill });
      await run({ source, name: file.name });
    });

  async function open({ source, name }: Skill): Promise<void> {
    const shown = window.visibleTextEditors.find(({ document }) => addressOf(document.uri));
    await window.showTextDocument(previewUri(name, { source }), {
      viewColumn: shown?.viewColumn ?? ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
  }

  /** From the server's answer, not from the document, in which VS Code has made all line ends alike. */
  async function copy(skill: Skill): Promise<void> {
    const { resolved } = await previews.fetch(skill);
    if (resolved === undefined) {
      void window.showWarningMessage('Nothing was copied: this skill does not resolve. Its preview says why.');
      return open(skill);
    }
    await env.clipboard.writeText(resolved);
    window.setStatusBarMessage('$(check) Copied the resolved text', 3000);
  }

  async function diffWithHead({ source, name }: Skill): Promise<void> {
    if (!workspace.isTrusted) {
      void window.showWarningMessage('Comparing with HEAD runs git, which needs a trusted workspace.');
      return;
    }
    const committed = previewUri(name, { source, revision: 'HEAD' });
    await previews.refresh(committed);
    const title = `${name} (resolved: HEAD ↔ now)`;
    await commands.executeCommand('vscode.diff', committed, previewUri(name, { source }), title);
  }

  async function goToSource(_preview?: Uri, location?: Location): Promise<void> {
    const editor = window.activeTextEditor;
    const origin = location ?? (editor && originAt(previews.shownIn(editor.document.uri), editor.selection.active));
    if (origin) await reveal(origin);
  }

  return Disposable.from(
    previews,
    rendered,
    tintPreviews(previews),
    labelPreviews(previews),
    provideOrigins(previews),
    followMoves(server),
    command(PREVIEW_COMMANDS.goToSource, goToSource),
    skillCommand(PREVIEW_COMMANDS.open, open),
    skillCommand(PREVIEW_COMMANDS.copy, copy),
    skillCommand(PREVIEW_COMMANDS.diffWithHead, diffWithHead),
    skillCommand(PREVIEW_COMMANDS.openRendered, ({ source, name }) => rendered.show(source, name)),
    skillCommand(PREVIEW_COMMANDS.showProblems, async (skill) => showProblems(await previews.fetch(skill))),
    skillCommand(PREVIEW_COMMANDS.chooseSkill, async (skill) =>
      chooseSkill(previews, skill.source, await previews.fetch(skill)),
    ),
    skillCommand(PREVIEW_COMMANDS.fillVariables, async (skill) =>
      fillVariables(previews, skill.source, await previews.fetch(skill)),
    ),
  );
}
