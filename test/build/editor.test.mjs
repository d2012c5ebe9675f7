// Building through the language server.
import { expect, test } from 'vitest';
import { skillweave } from '../support/cli.mjs';
import { serve, serveFolder } from '../support/lsp.mjs';
import { agentSkill, skillr } from '../support/skills.mjs';
import { build, built, builtSkill, namesIn, OUT, settings } from './support.mjs';

const runBuild = (editor) => editor.request('workspace/executeCommand', { command: 'skillweave.runBuild' });

test('the command builds the saved files, with progress, and says what it left', async () => {
  const editor = await serve({ ...agentSkill('a'), ...agentSkill('b', ['nothing']) });
  await editor.edit('skills/a/SKILL.md', Object.values(agentSkill('a', [], 'Unsaved.'))[0]);
  const begun = editor.next('$/progress', ({ value }) => value.title === 'Building skills');
  const ended = begun.then((begin) =>
    editor.next('$/progress', ({ token, value }) => token === begin.token && value.kind === 'end'),
  );
  const [first, second] = await Promise.all([runBuild(editor), runBuild(editor), ended]);
  expect(first).toMatchObject({ written: 2, unchanged: 0, removed: 0, succeeded: false });
  expect(first.problems).toEqual(build(editor.root).stderr.trimEnd().split('\n'));
  expect(second).toMatchObject({ written: 0, unchanged: 2 });
  expect(builtSkill(editor.root, 'a').body).toBe('Body of a.');
});

test('another editor is told the outcome', async () => {
  const editor = await serve({ ...agentSkill('a'), ...agentSkill('b', ['nothing']) }, { initializationOptions: {} });
  const [shown, logged] = await Promise.all([
    editor.next('window/showMessage'),
    editor.next('window/logMessage'),
    runBuild(editor),
  ]);
  expect(shown).toEqual({ type: 1, message: expect.stringMatching(/^Some skills were not built.*2 written/) });
  expect(logged.message).toContain('include-not-found');
});

test('a built file leads to its source', async () => {
  const { root } = built({ ...skillr('a'), ...agentSkill('b'), 'skills/b/docs/x.md': '' });
  const editor = await serveFolder(root);
  const describe = (path) => editor.request('skillweave/describe', { uri: editor.uri(path) });
  await editor.edit(`${OUT}/a/SKILL.md`);
  expect(await describe(`${OUT}/a/SKILL.md`)).toEqual({ kind: 'output', sourceUri: editor.uri('.skillr/skills/a.md') });
  expect(await describe(`${OUT}/b/docs/x.md`)).toEqual({ kind: 'output', sourceUri: editor.uri('skills/b/docs/x.md') });
  expect(await describe('skills/b/SKILL.md')).toMatchObject({ kind: 'skill' });
});

test.each([
  [OUT, {}],
  ['dist', settings({ build: { out: ['dist'] } })],
])('a skill with includes in %s fails only the build, and a fix moves it to skills/', async (out, files) => {
  const [top, part] = [agentSkill('top', ['$0part']), agentSkill('part')].flatMap(Object.values);
  const editor = await serve({ ...files, [`${out}/top/SKILL.md`]: top, [`${out}/part/SKILL.md`]: part });
  expect([skillweave(editor.root, 'check', '--strict').status, build(editor.root).status]).toEqual([0, 1]);
  const [fix] = await editor.ask('textDocument/codeAction', { context: { diagnostics: [], only: ['quickfix'] } });
  await editor.apply(fix.edit);
  expect(namesIn(editor.root, 'skills')).toEqual(['part', 'top']);
  expect((await runBuild(editor)).succeeded).toBe(true);
  expect(builtSkill(editor.root, 'top', out).body).toBe('Body of part.\n\nBody of top.');
});
