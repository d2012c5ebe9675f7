// Runs host/suite.mjs inside the extension host, and reports each of its cases as a test.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTests, runVSCodeCommand } from '@vscode/test-electron';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { CODE_SERVER, writeSettings } from '../../scripts/code-server.mjs';
import { MANIFEST, VSIX } from '../../scripts/project.mjs';
import { createWorkspace } from './host/fixture.mjs';
import { launchInBrowser } from './support/browser.mjs';
import { PATIENCE, SETTINGS } from './support/settings.mjs';
import { scratch } from './support/workspace.mjs';

const { root, home, remove } = scratch();
const extensions = join(home, 'extensions');
const resultsFile = join(home, 'results.json');
afterAll(remove);

/** Puts the suite into the installed extension, since only code in an extension's folder is given its API. */
async function installSuite() {
  const folder = readdirSync(extensions).find((name) => name.startsWith(`${MANIFEST.publisher}.${MANIFEST.name}`));
  const paths = {
    extensionDevelopmentPath: join(extensions, folder),
    extensionTestsPath: join(extensions, folder, 'suite.js'),
  };
  await build({
    entryPoints: [join(import.meta.dirname, 'host', 'suite.mjs')],
    outfile: paths.extensionTestsPath,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
    define: { 'process.env.RESULTS_FILE': JSON.stringify(resultsFile), 'process.env.PATIENCE': String(PATIENCE) },
  });
  return paths;
}

async function runInCodeServer() {
  const editor = await launchInBrowser(home);
  try {
    await editor.open(root, await installSuite());
    const deadline = Date.now() + 10 * PATIENCE;
    while (!existsSync(resultsFile) && Date.now() < deadline) await editor.page.waitForTimeout(200);
  } finally {
    await editor.close();
  }
}

/** Downloads VS Code the first time. */
async function runOnDesktop() {
  const profile = [`--user-data-dir=${join(home, 'data')}`, `--extensions-dir=${extensions}`];
  writeSettings(home, SETTINGS);
  await runVSCodeCommand([...profile, '--install-extension', VSIX]);
  await runTests({ ...(await installSuite()), launchArgs: [root, ...profile] });
}

createWorkspace(root);
await (CODE_SERVER ? runInCodeServer() : runOnDesktop());

for (const { name, failure } of JSON.parse(readFileSync(resultsFile, 'utf8'))) {
  test(name, () => {
    if (failure) expect.fail(failure);
  });
}
