// Most workspaces hold no skills, and should not pay for a server. This file decides when one is worth starting.
import { posix } from 'node:path';
import { Disposable, languages, Range, RelativePattern, type TextDocument, type Uri, workspace } from 'vscode';
import { type Server, SOURCE_FILES } from './server';
import { coalesce } from './workbench';

// One flat list, since the file search does not take nested braces.
const TELLING_FILES = `{${[
  ...['SKILL.md', 'skill.md', '.skillr/**', '.orkestr/**', '.agentis/**'],
  ...['prompts/**/*.md', '*.prs', 'promptscript.yaml', 'skillweave.json'],
]
  .map((pattern) => `**/${pattern}`)
  .join(',')}}`;
const UNTELLING_FILES = '**/{node_modules,.git}/**';
const UNTELLING_PATH = /\/(node_modules|\.git)(\/|$)/;
const MAX_FRONTMATTER_LINES = 200;

export function watchForSkills(server: Server): Disposable {
  const telling = workspace.createFileSystemWatcher(TELLING_FILES, false, true, true);
  const anything = workspace.createFileSystemWatcher('**', false, true, true);
  /** Folders yet to be searched, none within another. */
  let unsearched: Uri[] = [];

  const found = () => void server.start();
  const inspect = (document: TextDocument) => {
    if (isTelling(document)) found();
  };
  const searchAll = coalesce(async () => {
    for (let folder; !server.isRunning && (folder = unsearched.shift());) {
      const files = await workspace.findFiles(new RelativePattern(folder, searchPattern(folder)), UNTELLING_FILES, 1);
      if (files.length > 0) found();
    }
  });
  const search = (folder: Uri) => {
    if (unsearched.some((outer) => folder.path.startsWith(`${outer.path}/`))) return;
    unsearched = [...unsearched.filter((inner) => !inner.path.startsWith(`${folder.path}/`)), folder];
    void searchAll();
  };
  const searchWorkspace = () => {
    for (const { uri } of workspace.workspaceFolders ?? []) if (uri.scheme === SOURCE_FILES.scheme) search(uri);
  };

  const watching = Disposable.from(
    telling,
    anything,
    telling.onDidCreate((uri) => {
      if (!UNTELLING_PATH.test(uri.path)) found();
    }),
    // A folder that is moved or checked out into the workspace may be reported without its files.
    anything.onDidCreate((uri) => {
      if (posix.extname(uri.path) === '' && !UNTELLING_PATH.test(uri.path)) search(uri);
    }),
    workspace.onDidOpenTextDocument(inspect),
    workspace.onDidSaveTextDocument(inspect),
    workspace.onDidChangeWorkspaceFolders(searchWorkspace),
    server.onDidStart(() => void watching.dispose()),
  );
  workspace.textDocuments.forEach(inspect);
  searchWorkspace();
  return watching;
}

/** A pattern sees only the path below the folder, so it would miss what the folder's own name tells. */
function searchPattern(folder: Uri): string {
  return /\/(prompts|\.skillr|\.orkestr|\.agentis)$/.test(folder.path) ? '**/*.{md,prs}' : TELLING_FILES;
}

function isTelling(document: TextDocument): boolean {
  if (languages.match({ ...SOURCE_FILES, pattern: TELLING_FILES }, document)) return true;
  if (!languages.match(SOURCE_FILES, document)) return false;
  const head = document.getText(new Range(0, 0, MAX_FRONTMATTER_LINES, 0));
  const [before, frontmatter = ''] = head.split(/^---/m, 2);
  return before === '' && /^["']?id["']?\s*:/m.test(frontmatter) && /^["']?schema_version["']?\s*:/m.test(frontmatter);
}
