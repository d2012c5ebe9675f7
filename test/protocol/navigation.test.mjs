import { describe, expect, test } from 'vitest';
import { serve } from '../support/lsp.mjs';
import { agentSkill, FORMATS, script, withCursor } from '../support/skills.mjs';

const WHOLE_FILE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };

describe.each(FORMATS)('$title', ({ file, path, written }) => {
  const library = (marked = written('tone')) =>
    serve({
      ...file('base', [], 'Stay on topic.'),
      ...file('tone', ['base'], 'Be kind to everyone.'),
      ...withCursor(file('reply', ['tone']), marked),
      ...file('triage', ['tone']),
    });

  test('definition and links lead from an include to its file', async () => {
    const editor = await library();
    const [{ originSelectionRange: range, targetUri }, ...others] = await editor.ask('textDocument/definition');
    expect(editor.show({ uri: editor.cursor.textDocument.uri, range })).toBe(`${path('reply')} «${written('tone')}»`);
    expect([editor.path(targetUri), ...others]).toEqual([path('tone')]);
    expect(await editor.ask('textDocument/documentLink')).toEqual([{ range, target: targetUri }]);
  });

  test('references list every include of a skill', async () => {
    const editor = await library();
    const found = await editor.ask('textDocument/references', { context: { includeDeclaration: false } });
    expect(found.map((location) => editor.show(location))).toEqual([
      `${path('reply')} «${written('tone')}»`,
      `${path('triage')} «${written('tone')}»`,
    ]);
  });

  test('the call hierarchy has includers as callers and includes as calls', async () => {
    const editor = await library();
    const [item] = await editor.ask('textDocument/prepareCallHierarchy');
    const callers = await editor.request('callHierarchy/incomingCalls', { item });
    const calls = await editor.request('callHierarchy/outgoingCalls', { item });
    expect(item.name).toBe('tone');
    expect(callers.map(({ from }) => from.name)).toEqual(['reply', 'triage']);
    expect(calls.map(({ to }) => to.name)).toEqual(['base']);
    expect(editor.show({ uri: item.uri, range: calls[0].fromRanges[0] })).toBe(`${path('tone')} «${written('base')}»`);
  });

  test('workspace symbols find a skill by letters of its name', async () => {
    const editor = await library();
    const found = await editor.request('workspace/symbol', { query: 'trg' });
    expect(found.map(({ name, location }) => [name, editor.path(location.uri)])).toEqual([['triage', path('triage')]]);
  });

  test('hover shows the opening lines and both costs', async () => {
    const { contents } = await (await library()).ask('textDocument/hover');
    const [, own, resolved] = /~(\d+) tokens of its own\\, \\~(\d+) tokens resolved/.exec(contents.value);
    expect(contents.value).toMatch(/^\*\*tone\*\*[^]*```text\nBe kind to everyone\.\n```/);
    expect([Number(own), Number(resolved)]).toEqual([5, 9]);
  });

  test('lenses and hints give the users and the costs', async () => {
    const editor = await library();
    const lenses = await editor.askOf(path('tone'), 'textDocument/codeLens');
    expect(lenses.map(({ command }) => command.title)).toEqual([
      'Preview',
      'Used by 2',
      expect.stringMatching(/^~\d+ tokens resolved$/),
    ]);
    const [, position] = lenses[1].command.arguments;
    const context = { includeDeclaration: false };
    expect(await editor.askOf(path('tone'), 'textDocument/references', { position, context })).toHaveLength(2);
    const [{ range }] = await editor.ask('textDocument/documentLink');
    const hints = await editor.ask('textDocument/inlayHint', { range: WHOLE_FILE });
    expect(hints).toMatchObject([{ label: '~9 tokens', position: range.end }]);
  });

  test('a skill past the token budget is reported', async () => {
    const editor = await serve({
      'skillweave.json': '{ "tokenBudget": 100 }',
      ...file('long', [], 'word '.repeat(60)),
      ...file('both', ['long'], 'word '.repeat(60)),
    });
    expect(await editor.marks()).toEqual([`${path('both')} «both» token-budget`]);
  });
});

test('a hover keeps Markdown, HTML and addresses as text', async () => {
  const description = '"<b>x</b> [run](command:quit) https://example.com"';
  const editor = await serve({
    'skills/evil/SKILL.md': `---\nname: evil\ndescription: ${description}\n---\n\`\`\`\n![x](y)\n`,
    ...withCursor(agentSkill('top', ['evil']), 'evil'),
  });
  const { value } = (await editor.ask('textDocument/hover')).contents;
  expect(value).toContain(String.raw`\<b\>x\<\/b\> \[run\]\(command\:quit\) https\:\/\/example\.com`);
  expect(value).toContain('````text\n```\n![x](y)\n````');
});

test.each([
  ['a Skillr key', '.skillr/skills/a.md', '---\nid: a\nname: a\nmax_to$0kens: 9\n---\n', 'most tokens'],
  ['an Agent Skills key', 'skills/a/SKILL.md', '---\nname: a\ndescri$0ption: A\n---\n', 'agents choose'],
  ['a nested prompt key', 'prompts/a.md', '---\nid: a\nschema_version: 1\nmetadata:\n  ow$0ner: x\n---\nA', 'answers'],
  [
    'a Skillr variable',
    '.skillr/skills/a.md',
    '---\nid: a\nname: a\ntemplate_variables:\n  - name: lang\n    default: Go\n---\n{{la$0ng}}',
    'Its default is "Go"',
  ],
  [
    'a prompt input',
    'prompts/a.md',
    '---\nid: a\nschema_version: 1\ncontext:\n  inputs: [user]\n---\nHello {{ us$0er }}',
    'required input',
  ],
])('hover explains %s', async (_, path, text, expected) => {
  const editor = await serve({ [path]: text }, { capabilities: {} });
  expect((await editor.ask('textDocument/hover')).contents).toEqual({
    kind: 'plaintext',
    value: expect.stringContaining(expected),
  });
});

test('other Markdown gets no answers', async () => {
  const editor = await serve({ ...agentSkill('tone'), 'notes.md': '---\nincludes: [to$0ne]\n---\n' });
  const methods = ['hover', 'definition', 'completion', 'codeLens', 'documentLink', 'prepareRename', 'documentSymbol'];
  for (const method of methods) expect(await editor.ask(`textDocument/${method}`), method).toBeNull();
  expect(editor.diagnostics.size).toBe(0);
});

test('a hint stands after the arguments of a call', async () => {
  const editor = await serve({ ...script('part'), ...withCursor(script('top', ['./part()']), './part') });
  const hints = await editor.ask('textDocument/inlayHint', { range: WHOLE_FILE });
  expect(hints).toMatchObject([{ position: { character: '  @use ./part()'.length } }]);
});
