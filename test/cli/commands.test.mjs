import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findings, skillweave } from '../support/cli.mjs';
import { folderWith } from '../support/folder.mjs';
import { agentSkill, FORMATS, prompt, skillr } from '../support/skills.mjs';

describe('check', () => {
  const typo = { ...skillr('safety'), ...skillr('reply', ['safty']) };

  test('shows the line, marks the token and suggests the name', () => {
    const { status, stdout } = skillweave(folderWith(typo), 'check');
    expect(status).toBe(0);
    expect(stdout).toContain('.skillr/skills/reply.md:4:12: warning include-not-found: Include "safty" is not found');
    expect(stdout).toContain('   4 | includes: [safty]\n     |            ^^^^^ Did you mean "safety"?');
    expect(stdout).toContain('Checked 2 files: 0 errors, 1 warning');
    expect(stdout).not.toContain('\x1B');
  });

  test('counts only the files that were asked for', () => {
    const root = folderWith({ ...typo, ...agentSkill('a', ['b']), ...agentSkill('b') });
    expect(skillweave(root, 'check', 'skills').stdout).toBe('Checked 2 files: no faults.\n');
    expect(skillweave(root, 'check', 'skills/a/SKILL.md').stdout).toBe('Checked 1 file: no faults.\n');
  });

  test('fails on a warning only when strict', () => {
    expect(skillweave(folderWith(typo), 'check', '--strict').status).toBe(1);
  });

  test('gives JSON that counts from 1, with files from the current folder', () => {
    const root = folderWith({ ...typo, 'skillweave.json': '{}' });
    expect(findings(join(root, '.skillr'))).toEqual([
      {
        file: 'skills/reply.md',
        ...{ line: 4, column: 12, endLine: 4, endColumn: 17 },
        ...{ severity: 'warning', code: 'include-not-found', message: expect.any(String) },
      },
    ]);
  });

  test.each(FORMATS)('$title: a named file is checked with its project, even if ignored or elsewhere', (format) => {
    const { file, path } = format;
    const root = folderWith({ '.gitignore': '*', ...file('a', ['b', 'gone']), ...file('b'), ...file('c', ['c']) });
    expect(findings(root)).toEqual([]);
    for (const current of [root, folderWith()])
      expect(findings(current, join(root, path('a'))).map(({ code }) => code)).toEqual(['include-not-found']);
  });
});

describe('resolve', () => {
  test('prints the text alone, by file, folder or slug, and the faults beside it', () => {
    const root = folderWith({ ...agentSkill('low'), ...agentSkill('top', ['low', 'gone']) });
    for (const name of ['skills/top/SKILL.md', 'skills/top', 'top']) {
      expect(skillweave(root, 'resolve', name)).toEqual({
        status: 0,
        stdout: 'Body of low.\n\n<!-- Include not found: gone -->\n\nBody of top.',
        stderr: expect.stringMatching(/^skills\/top\/SKILL.md:4:17: warning include-not-found/),
      });
    }
  });

  test('fills placeholders only when asked', () => {
    const header = 'id: a\nname: A\ntemplate_variables:\n  - { name: x, default: one }\n  - name: y';
    const root = folderWith({ '.skillr/skills/a.md': `---\n${header}\n---\n{{x}} {{y}}` });
    const text = (...options) => skillweave(root, 'resolve', 'a', ...options).stdout;
    expect([text(), text('--render'), text('--var', 'y=a=b')]).toEqual(['{{x}} {{y}}', 'one {{y}}', 'one a=b']);
  });

  test('prints nothing but the cause where the format refuses', () => {
    expect(skillweave(folderWith({ ...prompt('a', ['b']), ...prompt('b', ['a']) }), 'resolve', 'a')).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('Circular include detected: prompts/a.md (included from prompts/b.md)'),
    });
  });
});

test('defaults and settings behind a link that is not followed do not go missing in silence', () => {
  const root = folderWith(prompt('desk/reply'));
  symlinkSync('nowhere', join(root, 'prompts/desk/defaults.md'));
  symlinkSync('nowhere', join(root, 'skillweave.json'));
  expect(findings(root).map(({ file, code }) => `${file} ${code}`)).toEqual([
    'prompts/desk/defaults.md file-unreadable',
    'skillweave.json file-unreadable',
  ]);
  expect(skillweave(root, 'resolve', 'reply')).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('prompts/desk/defaults.md is not read: it is a broken link'),
  });
});

describe('graph', () => {
  const library = {
    ...skillr('top', ['mid', 'side', 'gone']),
    ...skillr('side', ['mid']),
    ...skillr('mid', ['low']),
    ...skillr('low'),
    ...skillr('ring', ['ring']),
  };

  test('prints a tree in which each branch is opened once', () => {
    expect(skillweave(folderWith(library), 'graph').stdout.split('\n')).toEqual([
      'top  .skillr/skills/top.md',
      '├── mid',
      '│   └── low',
      '├── side',
      '│   └── mid (see above)',
      '└── gone (missing)',
      'ring  .skillr/skills/ring.md',
      '└── ring (cycle)',
      '',
    ]);
  });

  test('shows no defaults below a prompt that is included', () => {
    const root = folderWith({ 'prompts/defaults.md': '', ...prompt('top', ['low']), ...prompt('low') });
    expect(skillweave(root, 'graph').stdout).toBe('top  prompts/top.md\n├── low\n└── prompts/defaults.md (defaults)\n');
  });

  test('keeps to what a named skill includes and what includes it', () => {
    const { nodes, edges } = JSON.parse(skillweave(folderWith(library), 'graph', 'low', '--format', 'json').stdout);
    expect(nodes.map(({ name }) => name)).toEqual(['low', 'mid', 'side', 'top', 'gone']);
    expect(edges).toContainEqual({ from: '.skillr/skills/mid.md', to: '.skillr/skills/low.md', state: 'ok' });
  });

  test('keeps names as text in Mermaid, DOT and the terminal', () => {
    const root = folderWith(skillr('a', [JSON.stringify('x"] --> y["<b>\\N\n\x1B[2J')]));
    const line = (format) =>
      skillweave(root, 'graph', '--format', format)
        .stdout.split('\n')
        .find((one) => /x/.test(one.replace('box', '')));
    expect(line('mermaid')).toMatch(/^ {2}n1\["[\w #;-]*"\]:::fault$/);
    expect(line('dot')).toBe(String.raw`  n1 [label="x\"] --> y[\"<b>\\N${'\uFFFD\uFFFD'}[2J", color=red];`);
    expect(line('tree')).not.toContain('\x1B');
  });
});

test.each([
  [['check', 'nowhere'], 'Cannot read nowhere: no such file or directory'],
  [['check', '--format', 'xml'], 'Allowed choices'],
  [['resolve', 'nobody'], 'No file or skill is called "nobody"'],
  [['resolve', 'twin'], '2 skills are called "twin"'],
  [['resolve', 'README.md'], 'README.md is not a skill or a prompt'],
  [['resolve', 'skills/twin', '--var', 'x'], 'NAME=VALUE'],
  [['weave'], 'unknown command'],
])('%j is wrong usage', (words, cause) => {
  const root = folderWith({ ...skillr('twin'), ...agentSkill('twin'), 'README.md': '# Hello' });
  expect(skillweave(root, ...words)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});
