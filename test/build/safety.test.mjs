// A build never loses work, and never leaves the workspace.
import { cpSync, linkSync, mkdirSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, readText, writeFiles } from '../support/folder.mjs';
import { agentSkill, skillr } from '../support/skills.mjs';
import { build, built, builtSkill, filesOf, MARKER, namesIn, OUT, settings, snapshot } from './support.mjs';

const A = `${OUT}/a/SKILL.md`;
const handWritten = (slug, includes) => ({
  [`${OUT}/${slug}/SKILL.md`]: Object.values(agentSkill(slug, includes, 'Mine.'))[0],
});
const remove = (root, path) => rmSync(join(root, path), { recursive: true });

function link(root, path, target) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  symlinkSync(target, join(root, path));
}

/** The build names a file, fails, and changes nothing in a folder. */
function expectRefusal(root, named, flags = [], folder = OUT) {
  const before = snapshot(root, folder);
  expect(build(root, ...flags)).toMatchObject({ status: 1, stderr: expect.stringContaining(named) });
  expect(snapshot(root, folder)).toEqual(before);
}

describe("the user's files", () => {
  test('a hand-written skill in an output folder is left alone, and is not built', () => {
    const { root, status } = built(handWritten('a'), '--force');
    expect([status, snapshot(root)]).toEqual([0, handWritten('a')]);
  });

  test('with includes it is an error, and a source that --force spares', () => {
    const root = folderWith({ ...handWritten('a', ['b']), ...handWritten('b') });
    expectRefusal(root, `${A}: error: This skill sits in an output folder`);
    writeFiles(root, { ...skillr('a'), ...skillr('b') });
    expectRefusal(root, `holds the source ${OUT}/b/SKILL.md`, ['--force']);
  });

  test.each([
    ['hand-written', () => folderWith({ ...skillr('a'), ...handWritten('a') })],
    ['edited', () => changed(skillr('a'), { [A]: 'Edited.' })],
    ['edited, with a changed source', () => changed(skillr('a', [], 'Old.'), { [A]: 'Edited.', ...skillr('a') })],
  ])('a file that is %s stays until --force', (_, prepare) => {
    const root = prepare();
    expectRefusal(root, `${A}: error`);
    expect(builtSkill(root, 'a', '.agents/skills').body).toBe('Body of a.');
    expect(build(root, '--force').status).toBe(0);
    expect(builtSkill(root, 'a').body).toBe('Body of a.');
  });

  test.each(['SKILL.md', 'notes.md'])('an edited %s outlives its source until --force', (name) => {
    const root = changed({ ...agentSkill('a'), 'skills/a/notes.md': '' }, { [`${OUT}/a/${name}`]: 'Edited.' });
    remove(root, 'skills');
    expectRefusal(root, `${OUT}/a/${name}: error: This was edited`);
    expect([build(root, '--force').status, namesIn(root)]).toEqual([0, []]);
  });

  test('a file added to a built folder survives updates and removal, even with --force', () => {
    const extra = { [`${OUT}/a/docs/mine.md`]: 'Mine.' };
    const root = changed(
      { ...agentSkill('a'), 'skills/a/docs/ours.md': '' },
      { ...extra, ...agentSkill('a', [], 'New.') },
    );
    expect([build(root).status, build(root, '--check').status]).toEqual([0, 0]);
    remove(root, 'skills');
    expect(build(root, '--force').stderr).toContain('docs/mine.md: warning');
    expect(snapshot(root)).toEqual(extra);
  });

  test.each([
    ['notes.md', 'notes.md'],
    ['NOTES.md', 'notes.md'],
    ['docs', 'docs/a.md'],
  ])('an added %s is not overwritten by a new companion %s', (mine, companion) => {
    const root = changed(agentSkill('a'), { [`${OUT}/a/${mine}`]: 'Mine.', [`skills/a/${companion}`]: 'Ours.' });
    expectRefusal(root, `${OUT}/a/${mine}: error`);
    expect([build(root, '--force').status, filesOf(root, 'a')]).toEqual([0, ['SKILL.md', companion]]);
  });

  test('no folder is ever discarded, nor one taken over that differs only in case', () => {
    const root = changed(agentSkill('a'), {
      [`${OUT}/a/x/mine`]: '',
      'skills/a/x': '',
      [`${OUT}/B/mine`]: '',
      ...skillr('b'),
    });
    expectRefusal(root, `${OUT}/a/x: error`, ['--force']);
    expectRefusal(root, `${OUT}/B: error`, ['--force']);
  });

  test.each([
    ['skills', { ...agentSkill('a'), ...skillr('a') }],
    ['skills', { ...agentSkill('a', ['b']), ...agentSkill('b') }],
    ['.', { ...agentSkill('a'), ...skillr('skills') }],
    ['.skillr/skills', { '.skillr/skills/a/skill.md': '---\nid: a\nname: a\n---\nA' }],
  ])('a source is never overwritten or hidden by --force --out %s', (out, files) => {
    expectRefusal(folderWith(files), 'error', ['--force', '--out', out], out === '.' ? 'skills' : out);
  });
});

describe('our own files', () => {
  test('go with their source, their whole project, or their place among the fragments', () => {
    const [[path, text]] = Object.entries(skillr('a'));
    const { root } = built({
      [`inner/${path}`]: text,
      ...agentSkill('b'),
      ...agentSkill('c'),
      '.gitignore': '.claude\n',
    });
    remove(root, 'inner/.skillr');
    remove(root, 'skills/b');
    writeFiles(root, settings({ build: { fragments: ['c'] } }));
    expect(build(root)).toMatchObject({ status: 0, stdout: expect.stringContaining('6 removed') });
    expect([namesIn(root), namesIn(root, `inner/${OUT}`)]).toEqual([[], []]);
  });

  test('are not touched while nothing changes, and come back if deleted', () => {
    const { root } = built({ ...agentSkill('a'), 'skills/a/notes.md': '' });
    const stamps = () =>
      ['notes.md', 'SKILL.md', MARKER].map((name) => statSync(join(root, OUT, 'a', name), { bigint: true }).ctimeNs);
    const before = stamps();
    build(root);
    expect(stamps()).toEqual(before);
    remove(root, A);
    expect([build(root).status, builtSkill(root, 'a').body, stamps()[0]]).toEqual([0, 'Body of a.', before[0]]);
  });

  test('stay while their source moves and is broken, or lies behind a broken link', () => {
    const root = changed({ ...skillr('a'), ...agentSkill('b') }, { '.skillr/skills/a/skill.md': '---\n[\n---\n' });
    remove(root, '.skillr/skills/a.md');
    remove(root, 'skills');
    link(root, 'skills', 'unmounted');
    expectRefusal(root, `${OUT}/b: error: This is kept`);
  });

  test.each(['{ "build": ', '{ "build": { "out": "dist" } }'])('stay under the broken settings %s', (text) => {
    const root = changed({ ...skillr('a'), ...skillr('b') }, { 'skillweave.json': text, ...skillr('a', [], 'New.') });
    remove(root, '.skillr/skills/b.md');
    expectRefusal(root, 'config-invalid', ['--force'], '');
    expectRefusal(root, 'config-invalid', ['--out', OUT], '');
  });
});

describe('the marker', () => {
  test('of version 1 still tells our files from edited ones', () => {
    const root = folderWith(skillr('a'));
    cpSync(new URL('samples/version-1', import.meta.url), join(root, OUT, 'a'), { recursive: true });
    renameSync(join(root, OUT, 'a/SKILL.txt'), join(root, A));
    writeFiles(root, { [`${OUT}/a/notes/kept.txt`]: 'Edited.' });
    expectRefusal(root, 'kept.txt: error: This was edited');
    writeFiles(root, { [`${OUT}/a/notes/kept.txt`]: 'Kept.\n' });
    expect([build(root).status, filesOf(root, 'a')]).toEqual([0, ['SKILL.md']]);
  });

  test.each([
    ['is damaged', () => '<<<<<<< HEAD'],
    ['is damaged', (text) => text.replace('"SKILL.md"', '"../../../.skillr/skills/a.md"')],
    ['comes from a later release', (text) => text.replace('"version": 1', '"version": 2')],
  ])('protects its folder if it %s', (cause, spoil) => {
    const { root } = built(skillr('a'));
    writeFiles(root, { [`${OUT}/a/${MARKER}`]: spoil(readText(root, `${OUT}/a/${MARKER}`)) });
    expectRefusal(root, cause);
    expect([build(root, '--force').status, build(root, '--check').status]).toEqual([0, 0]);
  });

  test('is written anew where only it was lost', () => {
    const { root } = built(skillr('a'));
    const before = snapshot(root);
    remove(root, `${OUT}/a/${MARKER}`);
    expect([build(root, '--check').status, build(root).status, snapshot(root)]).toEqual([1, 0, before]);
  });
});

describe('the edge of the workspace', () => {
  const OUTSIDE = { 'SKILL.md': 'secret', 'a/SKILL.md': 'secret' };

  test.each([
    ['.claude', ''],
    [OUT, ''],
    [`${OUT}/a`, ''],
    [A, 'SKILL.md'],
    [`${OUT}/a/${MARKER}`, 'SKILL.md'],
    [`${OUT}/a/docs`, ''],
    ['skills/a/docs/leak.md', 'SKILL.md'],
    ['skills/a/leak', ''],
    ['skillweave.json', 'SKILL.md'],
  ])('a link at %s is not followed out', (path, target) => {
    const outside = folderWith(OUTSIDE);
    const root = folderWith({ ...agentSkill('a'), 'skills/a/docs/SKILL.txt': 'Ours.' });
    link(root, path, join(outside, target));
    expect(build(root).status).toBe(1);
    for (const flags of [['--check'], ['--force'], ['--force', '--out', OUT]])
      expect(JSON.stringify([build(root, ...flags), snapshot(root)])).not.toContain('secret');
    expect(snapshot(outside)).toEqual(OUTSIDE);
  });

  test('nor is a hard link written through, nor a link in a text read', () => {
    const parent = folderWith({ ...OUTSIDE, [`inner/${OUT}/a/x`]: '', 'inner/.git/HEAD': '' });
    const root = join(parent, 'inner');
    writeFiles(root, agentSkill('a', [], '[x](../../../SKILL.md)'));
    linkSync(join(parent, 'SKILL.md'), join(root, A));
    expect(build(root, '--force').stderr).toContain('will be broken');
    expect([readText(parent, 'SKILL.md'), filesOf(root, 'a')]).toEqual(['secret', ['SKILL.md', 'x']]);
  });

  test.each(['..', '../beside', '..\\beside', '~/skills', '.git/hooks', 'ABSOLUTE'])(
    'the setting %s is refused',
    (out) => {
      const parent = folderWith();
      writeFiles(join(parent, 'inner'), {
        ...skillr('a'),
        ...settings({ build: { out: [out.replace('ABSOLUTE', parent)] } }),
      });
      const before = snapshot(parent);
      expect([build(join(parent, 'inner'), '--force').status, snapshot(parent)]).toEqual([1, before]);
    },
  );

  test('a name leads nowhere', () => {
    const skills = '"../../../up": { content: "A" } "..": { content: "B" }';
    const { root, status } = built({ 'a.prs': `@meta { id: "a" syntax: "1.1.0" }\n@skills { ${skills} }` });
    expect([status, namesIn(root, ''), namesIn(root)]).toEqual([1, ['.agents', '.claude', 'a.prs'], ['up']]);
  });

  test.each([
    [OUT, '../.agents/skills'],
    [`${OUT}/a`, '../../.agents/skills/a'],
  ])("a link from %s to the other agents' folder is one place", (path, target) => {
    const { root } = built(skillr('a'));
    remove(root, path);
    link(root, path, target);
    writeFiles(root, skillr('a', [], 'New.'));
    expect(build(root)).toMatchObject({ status: 0, stdout: expect.stringContaining('1 written') });
    expect(builtSkill(root, 'a').body).toBe('New.');
  });
});

describe('--check', () => {
  test('writes nothing, and shows each kind of drift', () => {
    const root = changed({ ...skillr('a'), ...skillr('b') }, { ...skillr('a', [], 'New \x1b[31m.'), ...skillr('c') });
    remove(root, '.skillr/skills/b.md');
    const before = snapshot(root);
    const { status, stdout } = build(root, '--check', '--force');
    expect([status, snapshot(root)]).toEqual([1, before]);
    for (const part of [`--- a/${A}\n+++ b/${A}\n`, '\n-Body of a.\n+New', '\n-Body of b.', '\n+Body of c.'])
      expect(stdout).toContain(part);
    expect(stdout).not.toContain('\x1b');
    expect([build(root).status, build(root, '--check').status]).toEqual([0, 0]);
  });

  test('no line of a diff passes for a command of a CI runner', () => {
    const body = '::error::one\n##[error]two\n';
    const root = changed(agentSkill('a', [], `${body}Old.`), agentSkill('a', [], `${body}New.`));
    const { stdout } = build(root, '--check');
    expect(stdout).toContain('error::one');
    expect(stdout).not.toMatch(/^\s*::|##\[/m);
  });

  test('shows an edit to a built file', () => {
    expect(build(changed(skillr('a'), { [A]: 'Edited.\n' }), '--check')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('-Edited.'),
    });
  });

  test('a CRLF checkout is neither drift nor an edit', () => {
    const { root } = built({
      ...skillr('a', [], 'One.\nTwo.'),
      ...agentSkill('b'),
      'skills/b/notes.md': 'One.\nTwo.\n',
    });
    for (const [path, text] of Object.entries(snapshot(root)))
      writeFiles(root, { [path]: text.replaceAll('\n', '\r\n') });
    expect([build(root, '--check').status, build(root).stdout]).toEqual([0, expect.stringContaining('0 written')]);
    writeFiles(root, skillr('a', [], 'New.'));
    remove(root, 'skills/b');
    expect([build(root).status, namesIn(root), builtSkill(root, 'a').body]).toEqual([0, ['a'], 'New.']);
  });
});

/** A folder that was built, and then had files written to it. */
function changed(files, changes) {
  const { root } = built(files);
  writeFiles(root, changes);
  return root;
}
