// What goes wrong on real disks gets a message that names the cause, and the other files are still served.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, mkdirSync, openSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, findings, skillweave } from '../support/cli.mjs';
import { folderWith, writeFiles } from '../support/folder.mjs';
import { serve } from '../support/lsp.mjs';
import { FORMATS, skillr } from '../support/skills.mjs';

const NOBODY = 65534;

function link(root, path, target) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  symlinkSync(target, join(root, path));
}

describe.each(FORMATS)('$title', ({ file, path, written }) => {
  const others = { ...file('top', ['bad']), ...file('other', ['other']) };
  function expectCause(found, cause) {
    expect(found.filter(({ file }) => file === path('bad')).map(({ message }) => message)).toEqual([
      expect.stringContaining(cause),
    ]);
    expect(found).toContainEqual(expect.objectContaining({ file: path('other'), code: 'include-self' }));
  }

  test.each([
    ['a dangling link', 'nowhere', 'broken link: no such file'],
    ['a link to itself', path('bad').split('/').at(-1), 'too many symbolic links'],
  ])('%s', (_, target, cause) => {
    const root = folderWith(others);
    link(root, path('bad'), target);
    expectCause(findings(root), cause);
  });

  test('a link to a folder above it', () => {
    const root = folderWith(file('other', ['other']));
    link(root, `${dirname(path('other'))}/loop`, '..');
    expect(findings(root).filter(({ severity }) => severity === 'error')).toMatchObject([{ file: path('other') }]);
  });

  test.each([
    ['Latin-1', Buffer.from(file('bad', [], 'café')[path('bad')], 'latin1')],
    ['UTF-16', Buffer.from(`\uFEFF${file('bad')[path('bad')]}`, 'utf16le')],
  ])('a file in %s, whose includer does not resolve without it', (_, bytes) => {
    const root = folderWith({ ...others, [path('bad')]: bytes });
    expectCause(findings(root), 'not UTF-8');
    const { status, stdout, stderr } = skillweave(root, 'resolve', path('top'));
    expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining('not UTF-8')]);
  });

  test.runIf(process.getuid)('a file without permission', () => {
    const root = folderWith({ ...others, ...file('bad'), 'tool/package.json': '{}' });
    chmodSync(root, 0o755);
    chmodSync(join(root, path('bad')), 0);
    // Root may read anything, and another user may not be able to read this checkout.
    cpSync(CLI, join(root, 'tool/cli.js'));
    cpSync(process.execPath, join(root, 'tool/node'));
    const options = { cwd: root, encoding: 'utf8', uid: process.getuid() === 0 ? NOBODY : undefined };
    const { stdout } = spawnSync('tool/node', ['tool/cli.js', 'check', '--format', 'json'], options);
    expectCause(JSON.parse(stdout).diagnostics, 'permission denied');
  });

  test('a file that vanishes or changes before the watcher says so', async () => {
    const editor = await serve({ ...file('top', ['bad', 'new']), ...file('bad'), ...file('new') });
    writeFiles(editor.root, file('new', [], 'Rewritten, and longer than before.'));
    rmSync(join(editor.root, path('bad')));
    const { shown } = await editor.preview(path('top'));
    expect(shown).toContain('not found');
    expect((await editor.preview(path('new'))).resolved).toContain('Rewritten, and longer than before.');
    expect(await editor.marks()).toEqual([`${path('top')} «${written('bad')}» include-not-found`]);
  });

  test('no link shows a file from outside the workspace', async () => {
    const outside = folderWith(file('bad', [], 'SECRET'));
    const editor = await serve(file('top', ['bad']));
    link(editor.root, path('bad'), join(outside, path('bad')));
    await editor.watcherSaw(path('bad'));
    expect(await editor.marks()).toContain(`${path('top')} «${written('bad')}» include-outside`);
    const [{ range }] = editor.diagnostics.get(editor.uri(path('top')));
    const answers = [
      await editor.preview(path('top')),
      await editor.preview(path('bad')),
      await editor.askOf(path('top'), 'textDocument/hover', { position: range.start }),
      ...['top', 'bad'].map((name) => skillweave(editor.root, 'resolve', path(name))),
      skillweave(editor.root, 'check'),
    ];
    expect(JSON.stringify(answers)).not.toContain('SECRET');
  });

  test('names that mean something to JavaScript are ordinary', () => {
    const names = ['__proto__', 'constructor', 'toString'];
    const root = folderWith(Object.assign(file('top', [...names, 'valueOf']), ...names.map((name) => file(name))));
    const missing = findings(root).filter(({ code }) => code.startsWith('include'));
    expect(missing.map(({ message }) => message)).toEqual([expect.stringContaining(`"${written('valueOf')}" is not`)]);
    writeFiles(root, file('top', names));
    for (const name of names) expect(skillweave(root, 'resolve', path('top')).stdout).toContain(`Body of ${name}.`);
  });

  test('a broken skillweave.json is named, and the rest is checked', () => {
    const root = folderWith({ ...file('other', ['other']), 'skillweave.json': '{ "exclude": [ }' });
    expect(
      findings(root, path('other'))
        .map(({ code }) => code)
        .sort(),
    ).toEqual(['config-invalid', 'include-self']);
  });
});

const LARGE = skillr('a', [], 'text '.repeat(500_000));

test.runIf(existsSync('/dev/full'))('a full disk is named', () => {
  const options = { cwd: folderWith(LARGE), encoding: 'utf8', stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'] };
  expect(spawnSync(process.execPath, [CLI, 'resolve', 'a'], options)).toMatchObject({
    status: 2,
    stderr: 'skillweave: Cannot write the output: no space left on device.\n',
  });
});

test('a closed pipe is named', async () => {
  const child = spawn(process.execPath, [CLI, 'resolve', 'a'], { cwd: folderWith(LARGE) });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([status, stderr.join('')]).toEqual([2, 'skillweave: Cannot write the output: broken pipe.\n']);
});
