// What the cases in test/conformance leave open about phases, parameters and paths.
import { describe, expect, test } from 'vitest';
import { marks, open, phase, resolved, RULE, skill, withParameters } from './support.mjs';

const names = (count) => Array.from({ length: count }, (_, index) => `p${index}`);
const filesOf = (all) => Object.fromEntries(all.map((name) => [name, skill(name)]));

test('three phases, with sections, an argument and an alias', () => {
  const { text, properties } = resolved({
    top: `@skills {
            top: {
              description: "Ships"
              userInvocable: true
              content: """
                Go in order.

                1. Look
              """
            }
            @use ./steps/look
            @use ./steps/judge(bar: "high")
            @use ./steps/mend as repair
          }`,
    'steps/look': `@knowledge { """Ports:\n  - 80""" } ${skill('look', '', 'allowedTools: ["probe", "Read"]')}`,
    'steps/judge': `${withParameters('bar: string = "any"')}
      @standards { tone: "dry" }
      @restrictions { - "Ask twice" - "Stay below {{bar}}" }
      @knowledge { limits: { cpu: 90 disks: ["a\\"b"] } }
      @skills { judge: { content: "From {{bar}} up." } }`,
    'steps/mend': skill('mend', '', 'allowedTools: ["Read", "Edit"]'),
  });
  expect(text.split(RULE)).toEqual([
    'Go in order.\n\n1. Look',
    '## Phase 1: look\n\n### Knowledge\nPorts:\n- 80\n\n### Instructions\nLOOK',
    '## Phase 2: judge\n\n### Knowledge\n- limits: {"cpu":90,"disks":["a\\"b"]}\n\n' +
      '### Restrictions\n- Ask twice\n- Stay below high\n\n### Standards\n- tone: dry\n\n### Instructions\nFrom high up.',
    phase(3, 'repair', 'MEND'),
  ]);
  expect(properties).toEqual({
    description: 'Ships',
    userInvocable: true,
    allowedTools: ['probe', 'Read', 'Edit'],
    phases: ['look', 'judge', 'repair'],
    composedFrom: [
      { name: 'look', source: 'steps/look.prs' },
      { name: 'judge', source: 'steps/judge.prs' },
      { name: 'repair', source: 'steps/mend.prs', alias: 'repair' },
    ],
  });
});

describe('phases', () => {
  test('a block gives its text, then its fields, then its items', () => {
    const p = '@knowledge { - "item" on: true """one""" items: ["listed"] """two""" } @skills { p: {} }';
    expect(resolved({ top: skill('top', '@use ./p'), p }).text).toBe(
      `TOP${RULE}## Phase 1: p\n\n### Knowledge\none\ntwo\n- on: true\n- listed\n- item`,
    );
  });

  test('those of the block and those of one skill are in source order', () => {
    const files = { top: '@skills { @use ./p0 top: { @use ./p1 } other: {} @use ./p2 }', ...filesOf(names(3)) };
    expect(resolved(files).properties.phases).toEqual(['p0', 'p1', 'p2']);
    expect(resolved(files, { skill: 'other' }).properties.phases).toEqual(['p0', 'p2']);
  });

  test.each(['@inherit', '@use'])('reach a skill that %s has brought', (directive) => {
    const files = { top: `${directive} ./base @skills { @use ./p }`, base: skill('base'), p: skill('p') };
    expect(resolved(files).text).toBe(`BASE${RULE}${phase(1, 'p', 'P')}`);
  });

  test('a second @skills block is kept, with phases of its own', () => {
    const files = { top: skill('top', '@use ./p0') + skill('other', '@use ./p1'), ...filesOf(names(2)) };
    expect(resolved(files).properties.phases).toEqual(['p0']);
    expect(resolved(files, { skill: 'other' }).properties.phases).toEqual(['p1']);
  });

  test('a top-level @use restarts the count of depth', () => {
    const chain = { a: skill('a', '@use ./b'), b: skill('b', '@use ./c'), c: skill('c', '@use ./d'), d: skill('d') };
    expect(marks({ top: skill('top', '@use ./a'), ...chain })).toEqual(['top.prs include-depth «./a»']);
    expect(marks({ top: skill('top', '@use ./via'), via: '@use ./a', ...chain })).toEqual([]);
  });

  test.each([
    [0, []],
    [1, ['top.prs output-too-large «./p»']],
  ])('256 KB are counted in bytes: %i more', (excess, expected) => {
    const room = 262_144 - `TOP${RULE}${phase(1, 'p', '')}`.length + excess;
    const content = 'é'.repeat(1000) + 'x'.repeat(room - 2000);
    expect(marks({ top: skill('top', '@use ./p'), p: `@skills { p: { content: """${content}""" } }` })).toEqual(
      expected,
    );
  });

  test('a cycle counts every kind of directive', () => {
    expect(marks({ top: skill('top', '@use ./a'), a: '@inherit ./b', b: '@use ./top' })).toEqual([
      'a.prs include-cycle «./b»',
      'b.prs include-cycle «./top»',
      'top.prs include-cycle «./a»',
    ]);
  });

  test('a phase is a duplicate only with the same arguments and alias', () => {
    const p = withParameters('a?: number, b?: number') + skill('p');
    const top = skill('top', '@use ./p @use ./p as q @use ./p(a: 1, b: 2) @use ./p(a: 2) @use ./p.prs(b: 2, a: 1)');
    expect(marks({ top, p })).toEqual(['top.prs include-duplicate «./p.prs»']);
  });

  test("the parent's tools lose their repeats", () => {
    const top = skill('top', '@use ./p', 'allowedTools: ["Read", "Read"]');
    expect(resolved({ top, p: skill('p') }).properties.allowedTools).toEqual(['Read']);
  });

  test("a skill's own context is kept apart from the file's", () => {
    const { properties } = resolved({ top: `@context { team: "a" } ${skill('top', '', 'context: "fork"')}` });
    expect(properties).toEqual({ skillContext: 'fork', context: { team: 'a' } });
  });
});

describe('the checks of PS027', () => {
  const found = (files) =>
    open(files)
      .diagnostics()
      .map(({ severity, code, marked }) => `${severity} ${code} «${marked}»`);

  test('@use in another block is ignored, whatever it names', () => {
    const files = { top: `@knowledge { @use ./nowhere } ${skill('top')}` };
    expect(found(files)).toEqual(['warning use-ignored «./nowhere»']);
    expect(resolved(files).text).toBe('TOP');
  });

  test.each([
    [20, []],
    [21, ['warning phase-count «./p20»']],
  ])('%i phases', (count, expected) => {
    const uses = names(count).map((name) => `@use ./${name}`);
    expect(found({ top: skill('top', uses.join(' ')), ...filesOf(names(count)) })).toEqual(expected);
  });

  test.each([
    ['by its skill', '@use ./twin', ['error phase-name «./twin»']],
    ['by its alias', '@use ./p as top', ['error phase-name «./p»']],
    ['until it has an alias', '@use ./twin as other', []],
    ['because it is the parent', '@use ./top', ['error include-self «./top»']],
  ])('a phase is named like its parent %s', (_, use, expected) => {
    expect(found({ top: skill('top', use), twin: skill('top'), p: skill('p') })).toEqual(expected);
  });

  test('@use within a skill is noted', () => {
    expect(found({ top: skill('top', '', '@use ./p'), p: skill('p') })).toEqual(['info runtime-differs «./p»']);
  });
});

describe('parameters', () => {
  const p = (declarations, content) => `${withParameters(declarations)}@skills { p: { content: "${content}" } }`;
  const textWith = (call, file) => resolved({ top: `@skills { top: {} @use ./p${call} }`, p: file }).text;

  test.each([
    ['n: number', 'n: "3"', '"3"'],
    ['s: string', 's: 3', '3'],
    ['b: boolean', 'b: "true"', '"true"'],
    ['e: enum("a", "b")', 'e: "c"', '"c"'],
    ['s: string', 's: {{other}}', '{{other}}'],
  ])('%s does not take %s', (declaration, argument, marked) => {
    const top = skill('top', `@use ./p(${argument})`);
    expect(marks({ top, p: p(declaration, '') })).toEqual([`top.prs param-type «${marked}»`]);
  });

  test('an unquoted placeholder keeps its type', () => {
    const base = `${withParameters('n: number')}@context { bare: {{n}} quoted: "{{n}}" }`;
    expect(resolved({ top: `@inherit ./base(n: 3) ${skill('top')}`, base }).properties.context).toEqual({
      bare: 3,
      quoted: '3',
    });
  });

  test('a placeholder has no spaces, and the environment is never read', () => {
    expect(textWith('(a: x)', p('a: string', '{{a}} {{ a }} ${PATH}'))).toBe(phase(1, 'p', 'x {{ a }} ${PATH}'));
  });

  test('placeholders stay where nothing is bound, and are at fault where something is', () => {
    const file = p('a?: string, b?: string', '{{a}} {{b}}');
    expect(textWith('', file)).toBe(phase(1, 'p', '{{a}} {{b}}'));
    expect(marks({ top: skill('top', '@use ./p(a: "x")'), p: file })).toEqual(['p.prs variable-undefined «{{b}}»']);
  });

  test('the file that is resolved keeps its placeholders, unless asked to fill them', () => {
    const top = p('a: string = "x", b: string', '{{a}} {{b}}');
    expect(resolved({ top }).text).toBe('{{a}} {{b}}');
    expect(resolved({ top }, { variables: { b: 'y' } }).text).toBe('x y');
  });

  test('a parameter is passed on in quotes', () => {
    const { text } = resolved({
      top: '@skills { top: {} @use ./outer(y: "value") }',
      outer: `${withParameters('y: string')}@skills { outer: {} @use ./p(x: "<{{y}}>") }`,
      p: p('x: string', '{{x}}'),
    });
    expect(text).toBe(phase(1, 'outer', phase(1, 'p', '<value>')));
  });

  test.each([
    ['only: ["skills"]', phase(1, 'p', 'P')],
    ['exclude: ["knowledge"]', phase(1, 'p', 'P')],
    ['only: ["skills"], includes: ["q"]', phase(1, 'q', 'Q')],
    ['excludes: ["p"]', '## Phase 1: q\n\n### Knowledge\nK\n\n### Instructions\nQ'],
  ])('the filter %s', (filter, expected) => {
    expect(textWith(`(${filter})`, `@knowledge { """K""" } ${skill('p', 'q: { content: "Q" }')}`)).toBe(expected);
  });
});

describe('paths', () => {
  const phasesOf = (path, files) => resolved({ top: skill('top', `@use ${path}`), ...files }).properties.composedFrom;

  test('the registry lies where promptscript.yaml says, and a version is ignored', () => {
    const files = { 'promptscript.yaml': 'registry:\n  path: ./lib\n', 'lib/@team/p': skill('p') };
    expect(phasesOf('@team/p@1.2.0', files)).toEqual([{ name: 'p', source: 'lib/@team/p.prs' }]);
  });

  test('a relative path stays within the project', () => {
    const files = { 'app/promptscript.yaml': '', 'app/top': skill('top', '@use ../p'), p: skill('p') };
    expect(marks(files)).toEqual(['app/top.prs include-outside «../p»']);
  });

  test('a registry outside the workspace is not read', () => {
    const files = { 'promptscript.yaml': 'registry: { path: ../lib }', top: skill('top', '@use @team/p') };
    expect(marks(files)).toEqual(['top.prs include-outside «@team/p»']);
  });

  test.each([
    ['example.com/team/skills/p@1.0.0', ''],
    ['git@example.com:team/skills/p', ''],
    ['@team/p', 'registries:\n  "@team": example.com/team/skills\n'],
    ['@team/p', 'registry:\n  git:\n    url: example.com/team/skills\n'],
  ])('the remote %s is left out, with a note', (path, settings) => {
    const files = { 'promptscript.yaml': settings, top: `@use ${path} ${skill('top', `@use ${path}(a: 1) @use ./p`)}` };
    expect(marks({ ...files, p: skill('p') })).toEqual([]);
    const { text, notes } = resolved({ ...files, p: skill('p') });
    expect(text).toBe(`TOP${RULE}${phase(1, 'p', 'P')}`);
    expect(notes).toEqual([expect.stringContaining(`"${path}" is not fetched`)]);
  });

  test('a change to promptscript.yaml is noticed', () => {
    const workspace = open({ top: skill('top', '@use @team/p') });
    expect(workspace.marks()).toEqual(['top.prs include-not-found «@team/p»']);
    workspace.write('promptscript.yaml', 'registries: { "@team": example.com/team/skills }');
    expect(workspace.marks()).toEqual([]);
  });

  test('a folder gives its skills, breadth first', () => {
    const files = { top: '@use ./all', 'all/a/deep/deep.md': 'Deep', 'all/b/b.md': 'B', 'all/b/notes.md': 'No skill' };
    expect(resolved(files).skills).toEqual(['b', 'deep']);
    expect(marks({ top: '@use ./all', 'all/notes.txt': '' })).toEqual(['top.prs include-empty «./all»']);
  });

  test('Markdown is read as PromptScript only with @identity outside code', () => {
    const script = `@identity { """Me""" }\n${skill('inner')}`;
    expect(phasesOf('./p.md', { 'p.md': script })[0].name).toBe('inner');
    expect(phasesOf('./p.md', { 'p.md': `\`\`\`\n${script}\`\`\`\n` })[0].name).toBe('p');
  });
});

test('a byte order mark and CRLF change nothing', () => {
  const files = { top: skill('top', '@use ./p'), p: '@skills {\n p: {\n  content: """\n   a\n\n    b\n  """\n }\n}\n' };
  expect(resolved({ ...files, p: `\uFEFF${files.p.replaceAll('\n', '\r\n')}` }).text).toBe(resolved(files).text);
});

describe.each(['\r\n', '\r'])('lines that end in %j', (eol) => {
  const saved = (text) => text.replaceAll('\n', eol);

  test('give the same text', () => {
    const { text, properties } = resolved({
      top: saved(
        '# Top\n@skills {\n  top: {\n    description: "a\nb"\n    content: """\n      one\n\n        two\n    """\n  }\n  @use ./b.md\n}',
      ),
      'b.md': saved('three\nfour\n'),
    });
    expect([text, properties.description]).toEqual([`one\n\n  two${RULE}${phase(1, 'b', 'three\nfour')}`, 'a\nb']);
  });

  test.each([
    ['@skills {\n  top: {\n    description: "a\n    content: "b"\n  }\n}', '"'],
    ['@knowledge {\n  a: 1\n@skills {\n  top: { content: "b" }\n}', '{'],
  ])('give the same error for %j', (text, marked) => {
    expect(marks({ top: saved(text) })).toEqual([`top.prs syntax «${marked}»`]);
  });
});

test.each([
  ['', 'param-missing «./b»'],
  ['(x: 1)', 'param-type «1»'],
])('a faulty argument %j is one error, though a file further up binds parameters', (list, mark) => {
  const files = {
    top: skill('top', '@use ./a(y: "Y")'),
    a: withParameters('y: string') + skill('a', `@use ./b${list}`),
    b: `${withParameters('x: string')}@skills { b: { content: "{{x}}" } }`,
  };
  expect(marks(files)).toEqual([`a.prs ${mark}`]);
});

test('a registry path may be written as on Windows', () => {
  const files = { 'promptscript.yaml': 'registry:\n  path: .\\lib\\shared', 'lib/shared/@team/a': skill('a') };
  expect(resolved({ ...files, top: '@use @team/a' }).text).toBe('A');
});
