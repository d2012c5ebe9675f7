// What is built, where, and with which frontmatter.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { load } from 'js-yaml';
import { validate } from 'skills-ref';
import { describe, expect, test } from 'vitest';
import { spellSkillFile } from '../../shared/build/skill-file';
import { skillweave } from '../support/cli.mjs';
import { readText, writeFiles } from '../support/folder.mjs';
import { agentSkill, script, skillr } from '../support/skills.mjs';
import { build, built, builtSkill, filesOf, namesIn, OUT, settings, snapshot } from './support.mjs';

const under = (folder, files) => Object.fromEntries(Object.entries(files).map(([k, v]) => [`${folder}/${k}`, v]));
const withHeader = (slug, header) => ({ [`skills/${slug}/SKILL.md`]: `---\n${header}\n---\nBody.\n` });

describe.each([
  ['Skillr', skillr],
  ['Agent Skills', agentSkill],
  ['PromptScript', script],
])('%s', (_, file) => {
  const [path] = Object.keys(file('top'));

  test('the body is the rendered text, in both folders, and the skill is valid', async () => {
    const { root, status } = built({
      ...file('top', ['part'], 'Hi {{who}}.'),
      ...file('part'),
      ...settings({ variables: { who: 'you' } }),
    });
    expect(status).toBe(0);
    const { body, fields } = builtSkill(root, 'top');
    expect(body).toBe(skillweave(root, 'resolve', path, '--render').stdout);
    expect(body).toContain('Body of part.');
    expect(Object.keys(fields)).toEqual(['name', 'description']);
    expect(snapshot(join(root, '.agents'))).toEqual(snapshot(join(root, '.claude')));
    expect(await validate(join(root, OUT, 'top'))).toEqual([]);
  });

  test('output is the same in any folder, and is no source for the next check or build', () => {
    const files = { ...file('top', ['part']), ...file('part') };
    const [first, second] = [built(files), built(Object.fromEntries(Object.entries(files).reverse()))];
    expect(build(second.root).stdout).toContain('0 written');
    expect(snapshot(second.root)).toEqual(snapshot(first.root));
    expect(skillweave(first.root, 'check', '--strict').stdout).toBe('Checked 2 files: no faults.\n');
  });

  test.each([
    ['missing', file('part', ['nothing']), 'include-not-found'],
    ['circular', file('part', ['top']), 'include-cycle'],
    ['unreadable', { [Object.keys(file('part'))[0]]: Buffer.from([0xff, 0xfe]) }, 'file-unreadable'],
  ])('a %s include below keeps the previous output, and the others build', (_, change, code) => {
    const { root } = built({ ...file('top', ['part']), ...file('part') });
    const before = snapshot(root, `${OUT}/top`);
    writeFiles(root, { ...change, ...file('other') });
    const { status, stderr } = build(root, '--force');
    expect([status, stderr]).toEqual([1, expect.stringContaining(code)]);
    expect(snapshot(root, `${OUT}/top`)).toEqual(before);
    expect(namesIn(root)).toContain('other');
  });

  test.each([
    ['broken', '---\n: [\n---\n@skills {{{'],
    ['not text', Buffer.from([0xff, 0xfe])],
  ])('a source that is %s for now keeps its output, even with --lenient', (_, text) => {
    const { root } = built(file('top'));
    const before = snapshot(root, OUT);
    writeFiles(root, { [path]: text });
    expect(build(root, '--lenient', '--force').status).toBe(1);
    expect(snapshot(root, OUT)).toEqual(before);
  });
});

describe('places', () => {
  test('beside .skillr or promptscript.yaml, otherwise at the root', () => {
    const { root } = built({
      ...under('one', skillr('a')),
      ...under('two', { ...script('a'), 'promptscript.yaml': 'id: two\n' }),
      ...under('three', { ...agentSkill('b'), ...script('c') }),
      '.git/HEAD': '',
    });
    expect([`one/${OUT}`, `two/${OUT}`, OUT].map((folder) => namesIn(root, folder))).toEqual([
      ['a'],
      ['a'],
      ['b', 'c'],
    ]);
    expect(build(join(root, 'three'), '--check').status).toBe(0);
  });

  test('a build from above agrees with one beside nested settings', () => {
    const { root } = built(under('inner', { ...agentSkill('a'), ...settings({}) }));
    expect(namesIn(root)).toEqual([]);
    expect(build(join(root, 'inner'), '--check').status).toBe(0);
  });

  test('settings pick folders and fragments', () => {
    const fragments = ['part', 'base-*', './skills/by-path'];
    const { root, status } = built({
      ...Object.assign(agentSkill('top', ['part']), ...['part', 'base-one', 'by-path'].map((slug) => agentSkill(slug))),
      ...settings({ build: { out: ['dist/skills'], fragments } }),
    });
    expect([status, namesIn(root, 'dist/skills'), namesIn(root)]).toEqual([0, ['top'], []]);
  });

  test('--out replaces them, and may lie outside, where other workspaces keep theirs', () => {
    const { root: home } = built({});
    const first = built(skillr('a'), '--out', home, '--out', 'dist');
    expect([namesIn(first.root, 'dist'), namesIn(first.root)]).toEqual([['a'], []]);
    const second = built(skillr('b'), '--out', home);
    expect([second.status, namesIn(home, '')]).toEqual([0, ['a', 'b']]);
    writeFiles(second.root, skillr('a', [], 'Another.'));
    expect(build(second.root, '--out', home).stderr).toContain('another workspace');
    expect(builtSkill(home, 'a', '.').body).toBe('Body of a.');
  });

  test.each([
    [skillr('same'), agentSkill('same')],
    [skillr('Same'), script('same')],
    [skillr('my_skill'), skillr('my-skill')],
  ])('two sources for one output is an error that names both', (first, second) => {
    const { root, status, stderr } = built({ ...first, ...second }, '--force', '--lenient');
    expect([status, namesIn(root)]).toEqual([1, []]);
    expect(stderr).toContain(`${Object.keys(first)[0]} and ${Object.keys(second)[0]}`);
  });
});

describe('faults', () => {
  const chain = Object.assign({}, ...[0, 1, 2, 3, 4, 5, 6].map((n) => skillr(`s${n}`, n < 6 ? [`s${n + 1}`] : [])));

  test('a cut include holds only the skills for which it is cut', () => {
    const { root, status, stderr } = built(chain);
    expect([status, namesIn(root)]).toEqual([1, ['s1', 's2', 's3', 's4', 's5', 's6']]);
    expect(stderr).toContain('include-depth');
  });

  test('--lenient writes the comments of the specification, and still prints the faults', () => {
    const { root, status, stderr } = built({ ...chain, ...skillr('a', ['a', 'nothing']) }, '--lenient');
    expect([status, stderr]).toEqual([0, expect.stringContaining('include-self')]);
    expect(builtSkill(root, 'a').body).toBe(
      '<!-- Circular include skipped: a -->\n\n<!-- Include not found: nothing -->\n\nBody of a.',
    );
    expect(builtSkill(root, 's0').body).toContain('<!-- Include depth limit exceeded -->');
  });

  test('turning a code off does not ship a skill with a hole', () => {
    const { root, status } = built({
      ...skillr('a', ['nothing']),
      ...settings({ severity: { 'include-not-found': 'off' } }),
    });
    expect([status, namesIn(root)]).toEqual([1, []]);
  });

  test('an error holds its skill, but a missing field does not hold the includers', () => {
    const { root, status } = built({ ...agentSkill('top', ['part']), ...withHeader('part', 'name: part') });
    expect([status, namesIn(root)]).toEqual([1, ['top']]);
  });

  test('a fault in an ignored include is printed too', () => {
    const { status, stderr } = built({ ...skillr('a', ['b']), ...skillr('b', ['nothing']), '.gitignore': 'b.md' });
    expect([status, stderr]).toEqual([1, expect.stringContaining('b.md:4:12: warning include-not-found')]);
  });

  test.each([[[]], [['--lenient']]])('a skill may repeat all that resolves, but a build only so much %j', (flags) => {
    const low = 'x'.repeat(1_000_000);
    const heavy = ['a', 'b', 'c'].map((name) => skillr(name, Array(16).fill('low'), ''));
    const { root, status, stderr } = built(
      Object.assign(skillr('low', [], low), skillr('z', ['low']), ...heavy),
      ...flags,
    );
    expect([status, namesIn(root)]).toEqual([1, ['a', 'b', 'low', 'z']]);
    expect(builtSkill(root, 'b').body === Array(16).fill(low).join('\n\n')).toBe(true);
    expect(stderr).toContain('"c" is not built: the build would hold over 32 MiB of repeats');
  });

  test('the lines of a long string are no repeats of each other', () => {
    const lines = Array.from({ length: 40_000 }, (_, n) => `line ${n}`);
    const { root, status } = built({ 'a.prs': `@skills { a: { content: "${lines.join('\\n')}" } }` });
    expect([status, builtSkill(root, 'a').body]).toEqual([0, lines.join('\n')]);
  });

  test('a warning is printed once, however many skills meet it', () => {
    const { status, stderr } = built({ ...skillr('a', ['c']), ...skillr('b', ['c']), ...skillr('c', [], '{{x}}') });
    expect([status, stderr.match(/variable-undefined/g).length]).toEqual([0, 1]);
  });
});

describe('frontmatter', () => {
  test('includes go, and all else stays as it was meant', () => {
    const header = [
      'name: top\ndescription: >\n  Two\n  lines --- here\nincludes: [part]\nallowed-tools: Read',
      'disable-model-invocation: true\nuser-invocable: no\nargument-hint: "[x]"\nversion: 1.10',
      'hooks: {Stop: [{type: command, run: [a, "no"]}]}\nmetadata: {includes: part, owner: us}',
    ].join('\n');
    const { root } = built({
      ...withHeader('top', header),
      ...withHeader('part', 'name: part\ndescription: P\nallowed-tools: Bash'),
    });
    const { yaml, fields } = builtSkill(root, 'top');
    const { includes, ...kept } = load(header);
    expect(includes).toEqual(['part']);
    expect(fields).toEqual({ ...kept, description: 'Two lines --- here', metadata: { owner: 'us' } });
    expect(yaml).toContain('version: 1.10\n');
    expect(yaml).toContain('user-invocable: no\n');
    expect(yaml).not.toMatch(/---|\{/);
  });

  test("Skillr's own fields go, and an agent's stay", () => {
    const header = 'id: a\nname: A\ndescription: D\nmodel: any\ntags: [x]\ndisable-model-invocation: true';
    const { root } = built({ '.skillr/skills/a.md': `---\n${header}\n---\nBody.` });
    expect(builtSkill(root, 'a').fields).toEqual({ name: 'a', description: 'D', 'disable-model-invocation': true });
  });

  test('awkward names and descriptions come out valid', async () => {
    const { root, status } = built({
      ...skillr('Code_Review'),
      ...skillr('x'.repeat(63) + '-long'),
      ...withHeader('404', 'name: 404\ndescription: 12\ncompatibility: 3\nmetadata:'),
      ...withHeader('long', `name: other\ndescription: ${'😀'.repeat(1100)}\ncompatibility: ${'c'.repeat(600)}`),
      ...withHeader('blank', 'name: blank\ndescription: " "\nmetadata:\n  includes: long'),
      ...withHeader('обзор', 'name: обзор\ndescription: "a\\n----\\nb"'),
    });
    expect([status, namesIn(root)]).toEqual([0, ['404', 'blank', 'code-review', 'long', 'x'.repeat(63), 'обзор']]);
    for (const name of namesIn(root)) expect(await validate(join(root, OUT, name))).toEqual([]);
  });

  test('any value reads back as it was', () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'-:#"\' \n[{a1') }));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        text,
        fc.boolean(),
        fc.integer(),
        fc.array(tie('value')),
        fc.dictionary(text, tie('value'), { noNullPrototype: true }),
      ),
    }));
    const readsBack = fc.property(value, text, (extra, source) => {
      const file = spellSkillFile({ name: 'a', source, fields: { description: 'D', extra }, body: '' }, () => {});
      expect(load(file.split('---')[1])).toEqual({ name: 'a', description: 'D', extra });
    });
    fc.assert(readsBack, { seed: 5, numRuns: 300 });
  });

  test('a skill at the root has its stated name, and leaves the tools of its repository behind', () => {
    const { root } = built({
      'SKILL.md': '---\nname: solo\ndescription: D\n---\nBody.',
      'a.txt': '',
      '.env': '',
      ...settings({}),
    });
    expect(build(root).stdout).toContain('0 written');
    expect(filesOf(root, 'solo')).toEqual(['SKILL.md', 'a.txt']);
  });
});

describe('PromptScript', () => {
  const prs = (id, skills) => `@meta { id: "${id}" syntax: "1.1.0" }\n@skills {\n${skills}\n}\n`;
  const files = {
    'main.prs': prs(
      'main',
      `ops: { description: "D" content: "Run." allowedTools: ["Read"] userInvocable: false context: "fork"
        requires: ["base"] references: ["./references/guide.md"] }
       @use ./phases/scan`,
    ),
    'phases/scan.prs': prs(
      'scan',
      'scan: { content: "Scan." allowedTools: ["Grep"] requires: ["tools"] references: ["./references/guide.md"] }',
    ),
    'references/guide.md': 'main',
    'phases/references/guide.md': 'phase',
  };

  test('only what nothing imports is built, with merged properties and each reference from its own file', () => {
    const { root, status } = built(files);
    expect([status, namesIn(root)]).toEqual([0, ['ops']]);
    const { fields } = builtSkill(root, 'ops');
    const { references, ...metadata } = fields.metadata;
    expect({ ...fields, metadata }).toEqual({
      ...{ name: 'ops', description: 'D', 'allowed-tools': 'Read Grep', 'user-invocable': false, context: 'fork' },
      metadata: { requires: 'base tools' },
    });
    expect(references.split(', ').map((path) => readText(root, `${OUT}/ops/${path}`))).toEqual(['main', 'phase']);
  });

  test('a missing reference holds the skill', () => {
    const { root } = built(files);
    rmSync(join(root, 'references/guide.md'));
    const { status, stderr } = build(root);
    expect([status, stderr]).toEqual([
      1,
      expect.stringContaining('"./references/guide.md", in the references of main.prs'),
    ]);
    expect(filesOf(root, 'ops')).toContain('references/guide.md');
  });

  test('a remote phase holds its skill unless lenient, and a remote parent holds none', () => {
    const skills = 'one: { description: "D" content: "One" @use example.com/a/safety } two: { content: "Two" }';
    const { root, status, stderr } = built({ 'a.prs': `${prs('a', skills)}\n@inherit example.com/a/base\n` });
    expect([status, namesIn(root)]).toEqual([1, ['two']]);
    expect(stderr).toContain('"one" is not built: its part "example.com/a/safety" is not fetched');
    expect([build(root, '--lenient').status, namesIn(root)]).toEqual([0, ['one', 'two']]);
  });

  test('each skill of a file is built, and goes when the file drops it', () => {
    const skill = (name) => `${name}: { description: "D" content: "${name}" }`;
    const { root } = built({ 'a.prs': prs('a', skill('one') + skill('two')), 'none.prs': '@identity { "x": "y" }' });
    expect(namesIn(root)).toEqual(['one', 'two']);
    writeFiles(root, { 'a.prs': prs('a', skill('one')) });
    expect([build(root).status, namesIn(root)]).toEqual([0, ['one']]);
  });
});
