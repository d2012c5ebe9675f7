import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CLI } from '../support/cli.mjs';
import { Client } from '../support/client.mjs';
import { writeFiles } from '../support/files.mjs';
import { HOSTILE } from '../support/hostile.mjs';
import { FORMATS } from '../support/skills.mjs';
import { CHECK } from './command-line.mjs';
import { race, table, timed, times } from './measure.mjs';
import { home, workspace } from './workspaces.mjs';

const CAPPED = ['--max-old-space-size=1024', CLI];

/** From the start of the server until it has published all, and answered for the skill at the top. */
async function serve(root, top) {
  const client = new Client([process.execPath, ...CAPPED, 'lsp']);
  await client.initialize([root]);
  await client.settled();
  assert.ok((await client.request('skillweave/preview', { uri: pathToFileURL(join(root, top)).href })).shown);
  await client.stop();
}

async function slowestOn(files, top) {
  const root = join(home, 'hostile');
  writeFiles(root, files);
  const commands = [['check'], ['resolve', top], ['build']];
  const programs = commands.map((words) => [...CAPPED, ...words]);
  const runs = race(1, root, programs).map((run, index) => ({ ...run, name: commands[index][0] }));
  assert.ok(runs.every(({ status }) => status !== null && status <= 2));
  runs.push({ ...(await timed(() => serve(root, top))), name: 'server' });
  rmSync(root, { recursive: true });
  return runs.toSorted((a, b) => b.milliseconds - a.milliseconds)[0];
}

export async function hostile() {
  const row = table('Hostile input', 'Input', ...FORMATS.map(({ title }) => title));
  const [single] = race(11, workspace('flat', 1).root, [CHECK]);
  for (const [shape, filesFor] of Object.entries(HOSTILE)) {
    const cells = [];
    for (const format of FORMATS) {
      const { milliseconds, name } = await slowestOn(filesFor(format), format.path('s0'));
      cells.push(`${times(milliseconds / single.milliseconds)} ${name}`);
    }
    row(shape, ...cells);
  }
}
