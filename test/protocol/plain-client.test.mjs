// A client that declares no capability gets only what every client knows.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serve } from '../support/lsp.mjs';
import { script, skillr } from '../support/skills.mjs';

const PLAIN = { capabilities: {}, initializationOptions: {} };

test('the outline is a flat list', async () => {
  const editor = await serve(script('top'), PLAIN);
  expect(await editor.askOf('scripts/top.prs', 'textDocument/documentSymbol')).toContainEqual(
    expect.objectContaining({ name: 'top', containerName: '@skills', location: expect.any(Object) }),
  );
});

test('the parameters of a signature are texts', async () => {
  const editor = await serve(
    {
      'low.prs': '@meta { id: "low" syntax: "1.1.0" params: { depth: number } }\n',
      'top.prs': '@meta { id: "top" syntax: "1.1.0" }\n@use ./low($0)\n',
    },
    PLAIN,
  );
  const { signatures } = await editor.ask('textDocument/signatureHelp');
  expect(signatures[0].parameters).toEqual([{ label: 'depth: number' }]);
});

test('a message says where the resolved text lies', async () => {
  const editor = await serve({ ...skillr('top', ['low']), ...skillr('low') }, PLAIN);
  const told = editor.next('window/showMessage');
  const command = { command: 'skillweave.showResolved', arguments: [editor.uri('.skillr/skills/top.md')] };
  await editor.request('workspace/executeCommand', command);
  const path = (await told).message.replace('The resolved text is in ', '');
  expect(readFileSync(path, 'utf8')).toBe('Body of low.\n\nBody of top.');
});
