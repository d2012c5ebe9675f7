import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openWorkspace } from '../../server/api';
import { findings, skillweave } from '../support/cli.mjs';
import { folderWith, writeFiles } from '../support/folder.mjs';
import { FORMATS, prompt, skillr } from '../support/skills.mjs';

describe.each(FORMATS)('$title', ({ file, path }) => {
  test('check and resolve answer as the command line does', () => {
    const root = folderWith({ ...file('top', ['part']), ...file('part'), ...file('bad', ['bad', 'nothing']) });
    const workspace = openWorkspace(root);
    const printed = JSON.parse(skillweave(root, 'resolve', path('top'), '--format', 'json').stdout);
    expect(printed.text).toContain('Body of part.');
    for (const name of [path('top'), 'top'])
      expect(workspace.resolve(name)).toEqual({ ...printed, refused: false, diagnostics: [], notes: [] });
    expect(workspace.check().map(({ code }) => code)).toEqual(['include-self', 'include-not-found']);
    expect(workspace.check()).toEqual(findings(root));
  });

  test('answers follow the changes that it is told of', () => {
    const root = folderWith({ ...file('top', ['part']), ...file('bad', ['bad']) });
    const workspace = openWorkspace(root);
    expect(workspace.check()).toHaveLength(2);
    writeFiles(root, file('part'));
    rmSync(join(root, path('bad')));
    workspace.changed([path('part'), join(root, path('bad'))]);
    expect(workspace.resolve(path('top')).text).toContain('Body of part.');
    expect(workspace.check()).toEqual([]);
  });

  test('placeholders are filled only when asked', () => {
    const workspace = openWorkspace(folderWith(file('a', [], '{{x}}')));
    expect(workspace.resolve('a').text).toBe('{{x}}');
    expect(workspace.resolve('a', { variables: { x: 'one' } }).text).toBe(
      path('a').endsWith('SKILL.md') ? '{{x}}' : 'one',
    );
  });

  test('nothing outside the folder is read', () => {
    const outside = join(folderWith(file('a')), path('a'));
    expect(() => openWorkspace(folderWith()).resolve(outside)).toThrow('is not a skill');
  });
});

test('a refusal comes with its cause, and so does a skipped include', () => {
  const workspace = openWorkspace(folderWith({ ...prompt('a', ['nothing']), ...skillr('b', ['nothing']) }));
  const diagnostics = [{ code: 'include-not-found' }];
  expect(workspace.resolve('a')).toMatchObject({ refused: true, diagnostics });
  expect(workspace.resolve('b')).toMatchObject({ refused: false, diagnostics });
});

test('what names no folder or no skill throws', () => {
  const root = folderWith(skillr('a'));
  expect(() => openWorkspace(join(root, 'nowhere'))).toThrow('Cannot read');
  expect(() => openWorkspace(join(root, '.skillr/skills/a.md'))).toThrow('Cannot read');
  expect(() => openWorkspace(root).resolve('b')).toThrow('No file or skill is called "b"');
  expect(() => openWorkspace(root).resolve('a', { skill: 'b' })).toThrow('holds no skill called "b"');
});
