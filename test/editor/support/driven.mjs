// One window, shared by the tests of a file and driven from outside.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, test as anyTest } from 'vitest';
import { CODE_SERVER } from '../../../scripts/code-server.mjs';
import { ROOT } from '../../../scripts/project.mjs';
import { writeFiles } from '../../support/folder.mjs';
import { launchInBrowser } from './browser.mjs';
import { Window } from './window.mjs';
import { commitAll, scratch } from './workspace.mjs';

/** Returns a `test` whose tests get the `window`, with no editor open, on a repository of these files. */
export function inWindowWith(files, options) {
  // Playwright reaches VS Code through a browser.
  if (!CODE_SERVER) return anyTest.skip;
  const folders = scratch();
  let editor;

  beforeAll(async () => {
    writeFiles(folders.root, files);
    commitAll(folders.root, 'main');
    editor = await launchInBrowser(folders.home, options);
    await editor.open(folders.root);
    await editor.page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
  });
  afterAll(async () => {
    await editor?.close();
    folders.remove();
  });

  return anyTest.extend({
    async window({ task }, use) {
      const window = new Window(editor.page);
      await window.reset();
      await use(window);
      if (task.result?.state !== 'fail') return;
      await editor.page.screenshot({ path: join(ROOT, '.vscode-test', `${task.name.replace(/\W+/g, '-')}.png`) });
    },
    root: folders.root,
    server: { pids: () => languageServersBelow(editor.pid) },
  });
}

/** Only those in the process group of our own code-server. */
function languageServersBelow(group) {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,pgid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => /^\s*(\d+)\s+(\d+) .*skillweave.*dist\/server\.js/.exec(line))
    .flatMap((found) => (Number(found?.[2]) === group ? [Number(found[1])] : []));
}
