import { describe, expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { serve } from '../support/lsp.mjs';
import { agentSkill, FORMATS, prompt, skillr } from '../support/skills.mjs';

const itemsAt = async (editor) => (await editor.ask('textDocument/completion'))?.items ?? [];
const labelsAt = async (editor) => (await itemsAt(editor)).map(({ label }) => label);

async function accept(editor, label) {
  const { textEdit } = (await itemsAt(editor)).find((item) => item.label === label);
  const text = editor.text(editor.path(editor.cursor.textDocument.uri));
  return TextDocument.applyEdits(TextDocument.create('', '', 0, text), [textEdit]);
}

describe.each(FORMATS)('$title', ({ file, written }) => {
  test('offers siblings, without itself or those listed, and a cycle last', async () => {
    const start = written('').startsWith('./') ? './$0' : '$0';
    const editor = await serve({
      ...file('top', ['listed', start]),
      ...file('above', ['top']),
      ...file('listed'),
      ...file('tone'),
    });
    const items = (await itemsAt(editor)).filter(({ label }) => !label.endsWith('/'));
    expect(items.map(({ label, labelDetails }) => label + (labelDetails.detail ?? ''))).toEqual([
      written('tone'),
      `${written('above')} (would close a cycle)`,
    ]);
    expect(items[0].sortText < items[1].sortText).toBe(true);
  });
});

const skill = (lines) => `---\nname: top\ndescription: Top\n${lines}\n---\nBody\n`;

test.each([
  ['includes: [$0]', 'includes: [tone-guide]'],
  ['includes: [a, to$0', 'includes: [a, tone-guide'],
  ['includes: [a,$0]', 'includes: [a, tone-guide]'],
  ['includes: [\n  a,\n  $0\n]', 'includes: [\n  a,\n  tone-guide\n]'],
  ['includes: ["to$0ne-x"]', 'includes: ["tone-guide"]'],
  ["includes: ['to$0", "includes: ['tone-guide'"],
  ['includes: $0', 'includes: [tone-guide]'],
  ['includes:\n  - a\n  - tone-$0', 'includes:\n  - a\n  - tone-guide'],
  ['includes:\n- $0 # why', 'includes:\n- tone-guide # why'],
  ['includes:\n  -$0', 'includes:\n  - tone-guide'],
  ['broken: [\nincludes:\n  - t$0', 'broken: [\nincludes:\n  - tone-guide'],
  ['metadata:\n  includes: a t$0', 'metadata:\n  includes: a tone-guide'],
  ['metadata:\n  includes: "a, $0"', 'metadata:\n  includes: "a, tone-guide"'],
])('completes a slug in %j', async (before, after) => {
  const editor = await serve({ ...agentSkill('tone-guide'), ...agentSkill('a'), 'skills/top/SKILL.md': skill(before) });
  expect(await accept(editor, 'tone-guide')).toBe(skill(after));
});

test.each(['license: t$0', 'includes: [a] # t$0', 'includes: [a]$0', 'tags:\n  - t$0', '---\nincludes: [t$0]'])(
  'offers no slug in %j',
  async (lines) => {
    const editor = await serve({ ...agentSkill('tone'), 'skills/top/SKILL.md': skill(lines) });
    expect(await labelsAt(editor)).toEqual([]);
  },
);

test('shows descriptions, stays in the project, and pops up unasked', async () => {
  const editor = await serve({ ...skillr('elsewhere'), ...agentSkill('tone'), ...agentSkill('top', ['$0']) });
  expect(await itemsAt(editor)).toMatchObject([{ label: 'tone', documentation: 'About tone.' }]);
  expect(editor.capabilities.completionProvider.triggerCharacters).toEqual(expect.arrayContaining(['[', ' ', 't']));
});

test('a long list is cut, and says so', async () => {
  const many = Array.from({ length: 120 }, (_, index) => skillr(`skill-${index}`));
  const editor = await serve(Object.assign(skillr('top', ['$0']), ...many));
  expect(await editor.ask('textDocument/completion')).toMatchObject({ isIncomplete: true, items: { length: 50 } });
});

test('completes paths folder by folder', async () => {
  const editor = await serve({ ...prompt('shared/tone'), ...prompt('desk/reply', ['../sh$0']) });
  expect(await labelsAt(editor)).toContain('../shared/');
  const inner = await serve({ ...prompt('shared/tone'), ...prompt('desk/reply', ['../shared/$0']) });
  expect(await accept(inner, '../shared/tone.md')).toContain('includes: [../shared/tone.md]');
});

test.each([
  ['skills/top/SKILL.md', '---\nname: top\nde$0\n---\n', 'description', 'description: '],
  ['.skillr/skills/top.md', '---\nid: top\nskill_type: $0\n---\n', 'encoded-preference', ': encoded-preference'],
  ['.skillr/skills/top.md', '---\ntemplate_variables:\n  - name: lang\n---\nIn {{$0', 'lang', '{{lang}}'],
  ['prompts/top.md', '---\nid: top\nschema_version: 1\nprovider: a$0\n---\n', 'anthropic', 'provider: anthropic'],
  ['prompts/top.md', '---\nid: top\nschema_version: 1\n---\nHi {{ $0 }}', 'inherited', '{{ inherited }}'],
])('completes keys, values and variables in %s: %j', async (path, text, label, expected) => {
  const editor = await serve({ [path]: text, 'prompts/defaults.md': '---\ncontext:\n  inputs: [inherited]\n---\n' });
  expect(await accept(editor, label)).toContain(expected);
});
