// Companions, and the files that links lead to.
import { chmodSync, cpSync, readFileSync, rmSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { relativeLinksIn } from '../../shared/build/links';
import { skillweave } from '../support/cli.mjs';
import { folderWith, readText, writeFiles } from '../support/folder.mjs';
import { agentSkill, skillr } from '../support/skills.mjs';
import { build, built, builtSkill, filesOf, namesIn, OUT, settings } from './support.mjs';

/** What each link of a built skill leads to, once its folder has been copied elsewhere alone. */
function followLinks(root, name) {
  const copy = folderWith();
  cpSync(join(root, OUT, name), copy, { recursive: true });
  const links = [...readText(copy, 'SKILL.md').matchAll(/\]\(([^)#]+)/g)];
  return links.map(([, path]) => readText(copy, decodeURIComponent(path)));
}

test('companions come along byte for byte with their modes, and go with their source', () => {
  const bytes = Buffer.from([0, 13, 10, 255]);
  const root = folderWith({ ...agentSkill('a'), 'skills/a/scripts/run.sh': 'echo\n', 'skills/a/logo.png': bytes });
  chmodSync(join(root, 'skills/a/scripts/run.sh'), 0o775);
  build(root);
  expect(readFileSync(join(root, OUT, 'a/logo.png'))).toEqual(bytes);
  expect(statSync(join(root, OUT, 'a/scripts/run.sh')).mode & 0o777).toBe(0o775);

  chmodSync(join(root, 'skills/a/scripts/run.sh'), 0o644);
  expect(build(root, '--check')).toMatchObject({ status: 1, stdout: expect.stringContaining('another mode') });
  build(root);
  expect(statSync(join(root, OUT, 'a/scripts/run.sh')).mode & 0o777).toBe(0o644);

  rmSync(join(root, 'skills/a/scripts'), { recursive: true });
  build(root);
  expect(namesIn(root, `${OUT}/a`)).toEqual(['.skillweave-output.json', 'SKILL.md', 'logo.png']);
});

test('a companion may change its case, or turn from a file into a folder and back', () => {
  const { root } = built(agentSkill('a'));
  for (const path of ['notes', 'notes/Deep/a.md', 'notes/deep/a.md', 'notes/deep/A.md', 'notes']) {
    rmSync(join(root, 'skills/a/notes'), { recursive: true, force: true });
    writeFiles(root, { [`skills/a/${path}`]: 'text' });
    expect([build(root).status, filesOf(root, 'a')]).toEqual([0, ['SKILL.md', path]]);
  }
});

test("a Skillr folder's companions come along, but not its skill.md", () => {
  const { root } = built({
    '.skillr/skills/a/skill.md': '---\nid: a\nname: a\n---\nA',
    '.skillr/skills/a/gotchas.md': '',
  });
  expect(filesOf(root, 'a')).toEqual(['SKILL.md', 'gotchas.md']);
});

test('ignored files are never copied, not even through a link of either kind', () => {
  const root = folderWith({
    ...agentSkill('a', [], '[key](../../.env) [git](../../.git/config)'),
    ...{ '.gitignore': '.env\n', '.env': 'secret', '.git/config': 'secret', 'skills/a/.env': 'secret' },
    'skills/a/node_modules/x/index.js': '',
  });
  symlinkSync('../../.env', join(root, 'skills/a/key'));
  symlinkSync('../../.git', join(root, 'skills/a/history'));
  expect(build(root).stderr).toContain('"../../.env" will be broken');
  expect(filesOf(root, 'a')).toEqual(['SKILL.md']);
});

test('a link among the companions is copied as what it leads to', () => {
  const root = folderWith({ ...agentSkill('a'), 'docs/guide.md': 'guide' });
  symlinkSync('../../docs', join(root, 'skills/a/docs'));
  build(root);
  rmSync(join(root, 'docs'), { recursive: true });
  expect(readText(root, `${OUT}/a/docs/guide.md`)).toBe('guide');
});

test.runIf(process.platform === 'linux').each([['A.md', 'a.md'], ['x/a', 'X/b'], ['Skill.md'], ['a\\b']])(
  'companions that would clash on another system hold the skill: %s',
  (...paths) => {
    const { root, status } = built({
      ...agentSkill('a'),
      ...Object.fromEntries(paths.map((path) => [`skills/a/${path}`, ''])),
    });
    expect([status, namesIn(root)]).toEqual([1, []]);
  },
);

test('companions past the limit get a refusal', () => {
  const root = folderWith({ ...agentSkill('a'), ...agentSkill('b'), 'skills/a/huge': '' });
  truncateSync(join(root, 'skills/a/huge'), 2 ** 28 + 1);
  expect([build(root).stderr, namesIn(root)]).toEqual([expect.stringContaining('256 MiB'), ['b']]);
});

test('an include brings the files that its text refers to, and the text stays as it is', () => {
  const { root } = built({
    ...agentSkill('top', ['part']),
    ...agentSkill('part', [], 'See [it](references/my%20guide.md#top), and run `scripts/run.py`.'),
    'skills/part/references/my guide.md': '![](../images/a.png)',
    ...{ 'skills/part/images/a.png': '', 'skills/part/scripts/run.py': '', 'skills/part/unused.md': '' },
  });
  expect(filesOf(root, 'top')).toEqual(['SKILL.md', 'images/a.png', 'references/my guide.md', 'scripts/run.py']);
  expect(builtSkill(root, 'top').body).toBe(skillweave(root, 'resolve', 'top', '--render').stdout);
});

test('each link reaches its own file where several have one path', () => {
  const files = ['top', 'one', 'two'].map((slug) => ({
    ...agentSkill(slug, slug === 'top' ? ['one', 'two'] : [], '[guide](./my%20guide.md#top)'),
    [`skills/${slug}/my guide.md`]: slug,
  }));
  const { root, status } = built(Object.assign(...files));
  expect([status, followLinks(root, 'top')]).toEqual([0, ['one', 'two', 'top']]);
});

test('a link that climbs out of its folder reaches a copy, and code is left as it is', () => {
  const code = '`[x]: ../../docs/a.md`\n\n```\n[x]: ../../docs/a.md\n```';
  const { root } = built({
    ...skillr('top', ['part']),
    ...skillr('part', [], `[a](../../docs/a.md)\n\n${code}`),
    'docs/a.md': 'A',
  });
  expect(followLinks(root, 'top')).toEqual(['A']);
  expect(builtSkill(root, 'top').body).toContain(code);
});

test("a skill's own link to its neighbour stays, and an included one gets a copy that no agent takes for a skill", () => {
  const { root } = built({
    ...agentSkill('top', ['a']),
    ...agentSkill('a', [], '[b](../b/SKILL.md)'),
    ...agentSkill('b'),
  });
  expect(builtSkill(root, 'a').body).toBe('[b](../b/SKILL.md)');
  expect(filesOf(root, 'top')).toEqual(['SKILL.md', 'linked/skills/b/skill-source.md']);
  expect(followLinks(root, 'top')).toEqual([expect.stringContaining('Body of b.')]);
});

test('a link to a fragment gets a copy, and one back to the includer leads to its built text', () => {
  const { root } = built({
    ...settings({ build: { fragments: ['part'] } }),
    ...agentSkill('top', ['part'], '[part](../part/SKILL.md)'),
    ...agentSkill('part', [], '[top](../top/SKILL.md#usage)'),
  });
  expect(builtSkill(root, 'top').body).toBe('[top](SKILL.md#usage)\n\n[part](linked/skills/part/skill-source.md)');
  expect(filesOf(root, 'top')).toEqual(['SKILL.md', 'linked/skills/part/skill-source.md']);
});

test('an include in an ignored folder brings what it links to there, and no other ignored file', () => {
  const root = folderWith({
    '.gitignore': '.env\nlone.md\nvendor/',
    '.env': 'secret',
    'top.prs': '@skills { top: { description: "Top" } @use ./lone.md @use ./vendor/part.md }',
    'lone.md': '[a](.env)',
    'vendor/part.md': '[b](guide.md) [c](keys)',
    'vendor/guide.md': '',
  });
  symlinkSync('../.env', join(root, 'vendor/keys'));
  build(root);
  expect(filesOf(root, 'top')).toEqual(['SKILL.md', 'guide.md']);
});

test('a Markdown phase brings the scripts that it names, and a reference the files that it links to', () => {
  const { root } = built({
    'a/top.prs': '@skills { top: { references: ["../docs/a.md"] allowedTools: "Read Write" } @use ../skills/pdf }',
    ...agentSkill('pdf', [], 'Run scripts/read.py.'),
    ...{ 'skills/pdf/scripts/read.py': '', 'docs/a.md': '[b](more/b.md)', 'docs/more/b.md': '' },
  });
  expect(filesOf(root, 'top')).toEqual(['SKILL.md', 'references/a.md', 'references/more/b.md', 'scripts/read.py']);
  expect(builtSkill(root, 'top').fields['allowed-tools']).toBe('Read Write');
});

test('an empty --out is no folder', () => {
  const { root, status } = built(agentSkill('a'), '--out', '');
  expect([status, namesIn(root, '.')]).toEqual([2, ['skills']]);
});

test.each([
  ['<a href="q&amp;a.md">', ['q&a.md']],
  ['[a](x.md "Title") ![b]( <y z.png> )', ['x.md', 'y z.png']],
  ['[a]: x.md\r\n<img src="y.png?raw">', ['x.md', 'y.png']],
  ['[`a`](x_(1).md) [b](y\\_z.md) [c](100%.md) [d](%C3%A9.md)', ['x_(1).md', 'y_z.md', '100%.md', 'é.md']],
  ['[a](https://example.com/x) [b](#top) [c](/x) [d](mailto:a)', []],
  ['``a ` [b](x)``\n~~~\n[c](y)\n```\n[d](y)\n~~~\n[e](z)\n```\n[f](y)', ['z']],
])('the links of %j', (text, paths) => {
  expect(relativeLinksIn(text).map(({ path }) => path)).toEqual(paths);
});
