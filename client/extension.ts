// The VS Code extension. It holds no knowledge of any format: it starts the server and shows what the server says.
import { type ExtensionContext, window } from 'vscode';
import { registerBuild } from './build';
import { watchForSkills } from './evidence';
import { registerGeneratedFiles } from './generated';
import { registerGraph } from './graph';
import { registerIncluders } from './includers';
import { registerManual } from './manual';
import { registerNewSkill } from './new-skill';
import { reportOrphans } from './orphans';
import { registerPreview } from './preview/register';
import { Server } from './server';
import { registerSkillsView } from './view/skills-view';
import { markVisibleSkills } from './visible-skills';
import { command } from './workbench';

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel('Skillweave', { log: true });
  const server = (running = new Server(context.asAbsolutePath('dist/server.js'), log));
  context.subscriptions.push(
    log,
    command('skillweave.restartServer', () => server.restart()),
    command('skillweave.showOutput', () => log.show()),
    registerManual(context.extensionUri),
    reportOrphans(server),
    markVisibleSkills(server),
    registerPreview(server, context.extensionUri),
    registerSkillsView(server),
    registerGraph(server, context.extensionUri),
    registerIncluders(server),
    registerNewSkill(server),
    registerBuild(server, log),
    registerGeneratedFiles(server),
    watchForSkills(server),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
