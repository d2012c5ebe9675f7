import { describe, expect, test } from 'vitest';
import { faultsOf } from '../../shared/diagnostics/faults-of';
import { fixesFor } from '../../shared/refactor/fixes';
import { extraction, inlining } from '../../shared/refactor/restructure';
import { applyEdits, replace } from '../../shared/text/change';
import { ROOT } from '../support/memory.mjs';
import { serve } from '../support/lsp.mjs';
import { open, phase, RULE, skill, withParameters } from './support.mjs';

const LIBRARY = {
  'steps/judge': `${withParameters('note?: string, level: enum("low", "high"), loud: boolean = false')}${skill('judge')}`,
  'steps/look': `@knowledge { a: 1 } ${skill('look')}`,
  'steps/guide.md': 'A guide.',
  'registry/@team/audit': skill('audit'),
};

function completionIn(top) {
  const { source, offset } = open({ top, ...LIBRARY }).cursor;
  const { span, items = [] } = source.format.authoring.complete(source, offset) ?? {};
  const accept = ({ label, insert = label }) => applyEdits(source.text(), [replace(span, insert)]);
  return {
    labels: items.map(({ label }) => label),
    accept: (label) => accept(items.find((item) => item.label === label)),
  };
}

describe('completion', () => {
  const FILTERS = ['only', 'exclude', 'includes', 'excludes'];

  test.each([
    ['@skills { @use ./steps/$0 }', ['./steps/guide.md', './steps/judge', './steps/look']],
    ['@inherit ./steps/lo$0', ['./steps/look']],
    ['@use @team/$0', ['@team/audit']],
    ['@use ./steps/judge($0)', ['level', 'note', 'loud', ...FILTERS]],
    ['@inherit ./steps/judge(level: "low", $0', ['note', 'loud']],
    ['@skills {\n  @use ./steps/judge(level: $0\n}', ['"low"', '"high"']],
    ['@use ./steps/judge(level: "$0")', ['"low"', '"high"']],
    ['@use ./steps/judge(loud: $0)', ['true', 'false']],
    ['@use ./steps/look(only: [$0])', ['"knowledge"', '"skills"']],
    ['@use ./steps/look\n@extend skills.$0', ['look']],
    [`${withParameters('who: string')}@skills { top: { content: "{{$0" } }`, ['who']],
    ['@skills { top: { content: """ @use ./$0 """ } }', []],
    ['# @use ./$0', []],
  ])('%j', (top, labels) => {
    expect(completionIn(top).labels).toEqual(labels);
  });

  test.each([
    ['@use ./steps/lo$0ok as a', './steps/look', '@use ./steps/look as a'],
    ['@use ./steps/judge(le$0)', 'level', '@use ./steps/judge(level: )'],
    ['@use ./steps/judge(level: "h$0")', '"high"', '@use ./steps/judge(level: "high")'],
    ['@use ./steps/judge(level: "h$0)', '"high"', '@use ./steps/judge(level: "high")'],
  ])('accepted in %j', (top, label, expected) => {
    expect(completionIn(top).accept(label)).toBe(expected);
  });
});

test.each([
  ['$0)', 'note?: string'],
  ['note: "a", $0', 'level: enum("low", "high")'],
  ['loud: $0)', 'loud: boolean = false'],
])('signature help follows the argument in (%s', async (typed, active) => {
  const editor = await serve({ 'top.prs': `@use ./judge(${typed}`, 'judge.prs': LIBRARY['steps/judge'] });
  const help = await editor.ask('textDocument/signatureHelp');
  const [{ label, parameters, activeParameter = help.activeParameter }] = help.signatures;
  expect(label).toBe('./judge(note?: string, level: enum("low", "high"), loud: boolean = false)');
  expect(label.slice(...parameters[activeParameter].label)).toBe(active);
});

test('the outline shows blocks, skills and directives, around a mistake too', async () => {
  const editor = await serve({
    'top.prs': `@inherit ./a\n@context {\n  broken: [\n}\n${skill('top', '@use ./p as q')}@extend skills.top { "": 1 }`,
  });
  const shape = ({ name, children = [] }) => (children.length > 0 ? { [name]: children.map(shape) } : name);
  expect((await editor.askOf('top.prs', 'textDocument/documentSymbol')).map(shape)).toEqual([
    '@inherit ./a',
    { '@context': ['broken'] },
    { '@skills': [{ top: ['content'] }, '@use ./p as q'] },
    { '@extend skills.top': ['""'] },
  ]);
});

describe('quick fixes', () => {
  /** The text of the file at fault after the fix, which has to leave no fault. */
  function fixed(files, title) {
    const workspace = open(files);
    const [fault] = faultsOf(workspace.source('top.prs'));
    const fix = fixesFor(fault).find((fix) => fix.title === title);
    const text = applyEdits(fault.source.text(), fix.edits);
    workspace.write(fault.source.label, text);
    expect(workspace.marks()).toEqual([]);
    return text;
  }

  test.each([
    ['Add the argument "level"', 'judge as j', 'judge(level: "low") as j'],
    ['Add the argument "level"', 'judge()', 'judge(level: "low")'],
    ['Add the argument "level"', 'judge(loud: true)', 'judge(loud: true, level: "low")'],
    ['Change to "level"', 'judge(levl: "low")', 'judge(level: "low")'],
    ['Change to "high"', 'judge(level: "hihg")', 'judge(level: "high")'],
    ['Change to true', 'judge(level: "low", loud: "true")', 'judge(level: "low", loud: true)'],
    ['Remove the argument "x"', 'judge(x: 1, level: "low")', 'judge(level: "low")'],
    ['Remove the argument "x"', 'judge(level: "low", x: 1)', 'judge(level: "low")'],
    ['Remove the argument "x"', 'look(x: 1)', 'look'],
  ])('%s in %s', (title, before, after) => {
    const top = (call) => skill('top', `@use ./steps/${call}`);
    expect(fixed({ top: top(before), ...LIBRARY }, title)).toBe(top(after));
  });

  test.each([
    ['Change to {{name}}', 'name: string = ""', '{{name}}'],
    ['Declare the parameter "nmae"', 'name: string = "", nmae: string = ""', '{{nmae}}'],
  ])('%s', (title, ...after) => {
    const p = (declarations, content) => `${withParameters(declarations)}@skills { p: { content: "${content}" } }`;
    expect(fixed({ top: skill('top', '@use ./p'), p: p('name: string = ""', '{{nmae}}') }, title)).toBe(p(...after));
  });

  test('a phase named like its parent gets an alias', () => {
    const files = { top: skill('top', '@use ./twin'), twin: skill('top') };
    expect(fixed(files, 'Name it "top-phase"')).toBe(skill('top', '@use ./twin as top-phase'));
  });

  test('an ignored @use goes with its line', () => {
    expect(fixed({ top: '@knowledge {\r\n  @use ./p\r\n}' }, 'Remove this @use')).toBe('@knowledge {\r\n}');
  });
});

describe('restructuring', () => {
  const parent = (more) =>
    `@skills {\n  top: {\n    content: """\n      Keep.\n      Move me.\n    """\n  }\n${more}}\n`;

  function apply(workspace, { edits, change }) {
    workspace.write('top.prs', applyEdits(workspace.source('top.prs').text(), edits));
    for (const { path, text } of change?.creations ?? []) workspace.write(path.slice(ROOT.length + 1), text);
    expect(workspace.diagnostics().filter(({ severity }) => severity !== 'info')).toEqual([]);
    return workspace.resolve('top.prs').text;
  }

  function extract(workspace, words) {
    const source = workspace.source('top.prs');
    const start = source.text().indexOf(words);
    return extraction(source, { start, end: start + words.length });
  }

  function inline(workspace, index = 0) {
    const source = workspace.source('top.prs');
    return inlining(source, source.links[index]);
  }

  test('a selection becomes the first phase', () => {
    const workspace = open({ top: parent('  @use ./p\n'), p: skill('p') });
    expect(apply(workspace, extract(workspace, 'Move me.')).split(RULE)).toEqual([
      'Keep.',
      phase(1, 'move-me', 'Move me.'),
      phase(2, 'p', 'P'),
    ]);
  });

  test('no other skill of the file gets the new phase', () => {
    const workspace = open({ top: parent('  other: { content: "Other" }\n') });
    expect(apply(workspace, extract(workspace, 'Move me.'))).toContain(phase(1, 'move-me', 'Move me.'));
    expect(workspace.resolve('top.prs', { skill: 'other' }).text).toBe('Other');
  });

  test('only content can be extracted', () => {
    expect(extract(open({ top: parent('') }), 'top: {')).toBeUndefined();
  });

  test('a phase is inlined with its arguments and sections', () => {
    const p = `${withParameters('a: string')}@restrictions { - "No {{a}}" } ${skill('p')}`;
    const workspace = open({ top: parent('  @use ./p(a: "rush")\n'), p });
    expect(apply(workspace, inline(workspace))).toBe(
      'Keep.\nMove me.\n\n### Restrictions\n- No rush\n\n### Instructions\nP',
    );
  });

  test('inlining a later phase says that it moves', () => {
    const workspace = open({ top: parent('  @use ./p\n  @use ./q\n'), p: skill('p'), q: skill('q') });
    expect(inline(workspace, 1).title).toBe('Inline "./q" (moves it ahead of the phases above)');
  });

  test.each([
    ['brings tools', '', skill('p', '', 'allowedTools: ["Read"]')],
    ['brings context', '', `@context { a: 1 } ${skill('p')}`],
    ['has a remote import', '', `@use example.com/team/skills ${skill('p')}`],
    ['serves two skills', '  other: {}\n', skill('p')],
  ])('a phase that %s is not inlined', (_, more, p) => {
    expect(inline(open({ top: parent(`${more}  @use ./p\n`), p }))).toBeUndefined();
  });
});
